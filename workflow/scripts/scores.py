from stepalign.outputs.scores.scores_file import write_scores
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_scores(job.input.steps, job.recordings, job.extra, job.output.table)
