"""The script of every rule; the work is in sentihawk/jobs."""

from sentihawk.jobs.run import run_job

run_job(snakemake)  # noqa: F821
