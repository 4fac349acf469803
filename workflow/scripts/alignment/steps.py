from stepalign.alignment.steps_file import join_steps
from stepalign.workflow.job import Job
from stepalign.workflow.plans.plan import Plan

with Job(snakemake, Plan) as job:
    join_steps(job.input, job.output.table)
