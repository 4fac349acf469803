from stepalign.paper.bojanowski.fold_file import join_folds
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    join_folds(job.input, job.recordings, job.output.table)
