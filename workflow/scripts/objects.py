from stepalign.paper.objects.fold import train_objects
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    backbone, settings = job.weights("objects"), job.config.objects
    train_objects(job.input.crops, job.recordings, backbone, settings, job.runtime, job.checkpoint, job.output.model)
