from stepalign.paper.tables.picture import draw_alignment
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.tables import PicturePlan

with Job(snakemake, PicturePlan) as job:
    plan = job.plan
    draw_alignment(plan.recordings, plan.votes, plan.parsed, plan.steps, plan.scores, plan.weights, job.output.picture)
