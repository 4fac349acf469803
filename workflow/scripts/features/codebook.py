from stepalign.features.trajectories.fit import fit_codebook
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import CodebookPlan

with Job(snakemake, CodebookPlan) as job:
    fit_codebook(job.plan.stores, job.plan.settings).write(job.output.codebook)
