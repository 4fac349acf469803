from stepalign.alignment.decode import decode
from stepalign.alignment.recipe_result import write_result
from stepalign.evidence.table import read_evidence
from stepalign.workflow.job import Job
from stepalign.workflow.plans.alignment import AlignmentPlan

with Job(snakemake, AlignmentPlan) as job:
    plan = job.plan
    found = decode(read_evidence(job.input.evidence), plan.settings.adapt, plan.settings.order)
    write_result(found, plan.names, plan.steps(), job.output.table, job.output.verdicts)
