from stepalign.paper.fold_features import open_features
from stepalign.paper.proposals.daps_fold import run_daps
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.folds import DapsPlan

with Job(snakemake, DapsPlan) as job:
    plan = job.plan
    videos, actions = open_features(plan.stores, plan.codebook), plan.actions()
    run_daps(videos, actions, plan.settings, job.runtime, job.checkpoint, job.output.model, job.output.segments)
