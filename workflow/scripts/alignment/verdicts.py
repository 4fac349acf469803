from stepalign.alignment.verdicts import join_verdicts
from stepalign.workflow.job import Job
from stepalign.workflow.plans.plan import Plan

with Job(snakemake, Plan) as job:
    join_verdicts(job.input, job.output.table)
