from stepalign.paper.tables.figures import draw_alignment
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    draw_alignment(job.recordings, job.extra, job.input, job.output.picture)
