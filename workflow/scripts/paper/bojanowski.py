from stepalign.paper.bojanowski.fold import run_bojanowski
from stepalign.paper.fold_features import open_features
from stepalign.paper.parsing.steps import read_parsed
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.folds import BojanowskiPlan

with Job(snakemake, BojanowskiPlan) as job:
    plan = job.plan
    videos, recipes = open_features(plan.stores, plan.codebook), read_parsed(plan.parsed)
    run_bojanowski(videos, plan.recipe_of, recipes, plan.labels(), plan.settings, job.output.steps)
