from stepalign.features.close_ups import embed_close_ups
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import CloseUpsPlan

with Job(snakemake, CloseUpsPlan) as job:
    plan = job.plan
    embed_close_ups(plan.video, plan.gaze(), plan.settings, plan.weights("embeddings"), job.runtime, job.output.store)
