from stepalign.paper.objects.fold import vote
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    vote(job.input.model, [*job.input.training, *job.input.testing], job.runtime, job.output.votes)
