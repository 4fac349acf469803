from stepalign.paper.similarity.stage import slice_recipe
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.similarity import EqualSlicesPlan

with Job(snakemake, EqualSlicesPlan) as job:
    slice_recipe(job.plan.sources, job.plan.steps(), job.output.table)
