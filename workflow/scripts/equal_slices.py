from stepalign.paper.similarity.stage import slice_recipe
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    slice_recipe(job.recordings, job.output.table)
