from stepalign.evidence.table import write_evidence
from stepalign.evidence.zero_shot import zero_shot_evidence
from stepalign.workflow.job import Job
from stepalign.workflow.plans.evidence import ZeroShotPlan

with Job(snakemake, ZeroShotPlan) as job:
    plan = job.plan
    steps, tables = plan.steps(), plan.tables()
    evidence = zero_shot_evidence(steps, plan.stores, tables, plan.weights, job.runtime, plan.adapt, plan.leniency)
    write_evidence(job.output.evidence, evidence)
