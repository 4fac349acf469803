from pathlib import Path

from stepalign.features.inventory import write_inventory
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_inventory(map(Path, job.input.stores), job.output.table)
