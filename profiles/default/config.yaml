# Snakemake finds this file by itself. After a killed run, the same command carries on.
rerun-incomplete: true
