# snakemake --profile profiles/slurm, or stepalign run --profile slurm. See docs/cluster.md.
executor: slurm
jobs: 100
latency-wait: 60
max-threads: 8
default-resources:
  mem_mb: 2000
  runtime: 30
  # slurm_account: my_lab
  # slurm_partition: my_partition

# Jobs of a few seconds share a submission. Downloads and tables are local rules, and stay on the submit host.
groups:
  - evidence=align
  - alignment=align
