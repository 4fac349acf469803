from stepalign.outputs.scores.scores_file import write_scores
from stepalign.workflow.job import Job
from stepalign.workflow.plans.outputs import ScoresPlan

with Job(snakemake, ScoresPlan) as job:
    write_scores(job.input.steps, job.plan.labels(), job.plan.weights, job.output.table)
