from stepalign.inputs.recipes.steps import read_recipe
from stepalign.paper.parsing.model import stanza_weights
from stepalign.paper.parsing.recipe import parse_steps
from stepalign.paper.parsing.steps import write_parsed
from stepalign.paper.parsing.syntax import Parser
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    parser = Parser(stanza_weights(job.config.models.stanza_dir).path)
    recipes = {each.recipe_id: read_recipe(each.recipe) for each in job.recordings}
    write_parsed(job.output.steps, {name: parse_steps(texts, parser.trees(texts)) for name, texts in recipes.items()})
