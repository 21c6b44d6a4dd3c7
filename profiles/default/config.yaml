# Snakemake finds this file by itself. After a killed run, the same command carries on.
rerun-incomplete: true
# Every job takes one core, so the default solver has nothing to gain, and it costs time.
scheduler: greedy
