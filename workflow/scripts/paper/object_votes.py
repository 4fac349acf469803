from stepalign.paper.objects.fold import vote
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.folds import ObjectVotesPlan

with Job(snakemake, ObjectVotesPlan) as job:
    vote(job.plan.network, job.plan.crops, job.runtime, job.output.votes)
