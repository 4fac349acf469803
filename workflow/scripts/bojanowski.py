from stepalign.paper.bojanowski.fold import run_bojanowski
from stepalign.paper.fold_features import FoldFeatures
from stepalign.paper.parsing.steps import read_parsed
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    videos, recipes = FoldFeatures(**job.extra["features"]).open(), read_parsed(job.input.parsed)
    run_bojanowski(videos, job.extra["recipes"], recipes, job.recordings, job.config.bojanowski, job.output.steps)
