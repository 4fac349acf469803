# For `snakemake --sdm conda`. stepalign.post-deploy.sh adds the library and what it needs, at the pinned versions.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
