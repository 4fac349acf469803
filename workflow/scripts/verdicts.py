from stepalign.alignment.verdicts import join_verdicts
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    join_verdicts(job.input, job.output.table)
