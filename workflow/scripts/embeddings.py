from stepalign.features.embeddings.extract import embed_video
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    embed_video(job.recording.video, job.config.embeddings, job.weights("embeddings"), job.runtime, job.output.store)
