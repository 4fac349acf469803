from stepalign.alignment.verdicts import write_unjudged
from stepalign.workflow.job import Job
from stepalign.workflow.plans.alignment import RecipePlan

with Job(snakemake, RecipePlan) as job:
    write_unjudged(job.output.verdicts, job.plan.names.values(), job.plan.steps(), job.input.table)
