from stepalign.inputs.fetch import fetch
from stepalign.workflow.job import Job
from stepalign.workflow.plans.inputs import DownloadPlan

with Job(snakemake, DownloadPlan) as job:
    fetch(job.plan.dataset, job.plan.sources)
