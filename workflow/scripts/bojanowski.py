from stepalign.bojanowski.fold import run_bojanowski
from stepalign.parsing.steps import read_parsed
from stepalign.training.fold import FoldFeatures
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    videos, recipes = FoldFeatures(**job.extra["features"]).open(), read_parsed(job.input.parsed)
    run_bojanowski(videos, job.extra["recipes"], recipes, job.recordings, job.config.bojanowski, job.output.steps)
