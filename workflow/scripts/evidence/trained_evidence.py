from stepalign.alignment.trained import apply_models
from stepalign.evidence.table import read_evidence, write_evidence
from stepalign.workflow.job import Job
from stepalign.workflow.plans.evidence import ApplyPlan

with Job(snakemake, ApplyPlan) as job:
    plan = job.plan
    evidence = apply_models(plan.sources, read_evidence(plan.zero_shot), plan.models, plan.weights, plan.alignment)
    write_evidence(job.output.evidence, evidence)
