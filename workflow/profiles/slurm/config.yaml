# snakemake all --profile workflow/profiles/slurm
# The rules declare their own memory, run time and GPUs; docs/clusters.md has the rest.
executor: slurm
jobs: 100
local-cores: 2  # for downloads, tables and figures, which stay on the submitting machine
latency-wait: 60  # seconds for a shared file system to show a job's output
keep-going: true
resources:
  gpu: 100  # GPU jobs at a time; SLURM gives each a card of its own
# default-resources:
#   slurm_account: my_project
#   slurm_partition: short
