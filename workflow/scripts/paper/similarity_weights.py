from stepalign.paper.parsing.steps import read_parsed
from stepalign.paper.similarity.stage import all_terms, fit_fold, weights_for
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.similarity import SimilarityWeightsPlan

with Job(snakemake, SimilarityWeightsPlan) as job:
    plan = job.plan
    terms = all_terms(plan.sources, read_parsed(plan.parsed), plan.weights("word_vectors"), plan.settings.spread)
    fit_fold(terms, plan.labels(), weights_for(plan.method, plan.settings), job.output.weights)
