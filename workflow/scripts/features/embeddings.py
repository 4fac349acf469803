from stepalign.features.embeddings.extract import embed_video
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import EmbeddingsPlan

with Job(snakemake, EmbeddingsPlan) as job:
    plan = job.plan
    embed_video(plan.video, plan.settings, plan.weights("embeddings"), job.runtime, job.output.store)
