from stepalign.networks.weights import fetch
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    fetch(getattr(job.project.config.models, job.wildcards.model)).write(job.output.record)
