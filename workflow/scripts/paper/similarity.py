from stepalign.paper.parsing.steps import read_parsed
from stepalign.paper.similarity.stage import align_recipe, all_terms, weights_for
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.similarity import SimilarityPlan

with Job(snakemake, SimilarityPlan) as job:
    plan = job.plan
    terms = all_terms(plan.sources, read_parsed(plan.parsed), plan.weights("word_vectors"), plan.settings.spread)
    align_recipe(terms, plan.sources, weights_for(plan.method, plan.settings), plan.steps(), job.output.table)
