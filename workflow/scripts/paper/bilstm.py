from stepalign.paper.fold_features import open_features
from stepalign.paper.proposals.bilstm_fold import run_bilstm
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.folds import BilstmPlan

with Job(snakemake, BilstmPlan) as job:
    plan = job.plan
    videos, actions = open_features(plan.stores, plan.codebook), plan.actions()
    run_bilstm(videos, actions, plan.settings, job.runtime, job.checkpoint, job.output.model, job.output.segments)
