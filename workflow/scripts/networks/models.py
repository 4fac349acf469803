from stepalign.networks.weights import fetch
from stepalign.workflow.job import Job
from stepalign.workflow.plans.inputs import ModelPlan

with Job(snakemake, ModelPlan) as job:
    fetch(str(job.plan.source)).write(job.output.record)
