from stepalign.alignment.steps_file import join_steps
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    join_steps(job.input, job.output.table)
