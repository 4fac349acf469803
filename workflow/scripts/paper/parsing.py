from stepalign.paper.parsing.model import stanza_weights
from stepalign.paper.parsing.recipe import parse_recipes
from stepalign.paper.parsing.steps import write_parsed
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.similarity import ParsingPlan

with Job(snakemake, ParsingPlan) as job:
    write_parsed(job.output.steps, parse_recipes(job.plan.recipes(), stanza_weights(job.plan.stanza_dir).path))
