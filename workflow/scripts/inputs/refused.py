from stepalign.core.errors import InputError
from stepalign.workflow.job import Job
from stepalign.workflow.plans.inputs import RefusalsPlan

with Job(snakemake, RefusalsPlan) as job:
    raise InputError(job.plan.message)
