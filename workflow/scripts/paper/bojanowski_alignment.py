from stepalign.paper.bojanowski.fold_file import join_folds
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.folds import BojanowskiAlignmentPlan

with Job(snakemake, BojanowskiAlignmentPlan) as job:
    plan = job.plan
    join_folds(plan.folds, plan.names, plan.steps(), job.output.table)
