from stepalign.paper.objects.fold import train_objects
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.folds import ObjectsPlan

with Job(snakemake, ObjectsPlan) as job:
    plan = job.plan
    actions, backbone = plan.actions(), plan.weights("objects")
    train_objects(plan.crops, actions, backbone, plan.settings, job.runtime, job.checkpoint, job.output.model)
