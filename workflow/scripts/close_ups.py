from stepalign.features.close_ups import embed_close_ups
from stepalign.inputs.load import gaze_of
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    video, gaze = job.recording.video, gaze_of(job.recording)
    embed_close_ups(video, gaze, job.config.embeddings, job.weights("embeddings"), job.runtime, job.output.store)
