# For `snakemake --sdm conda`. Snakemake is not on conda-forge, so pip installs the packages.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
