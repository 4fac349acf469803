from stepalign.inputs.fetch import fetch
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    fetch(job.project.dataset(job.extra), job.config.downloads)
