from stepalign.alignment.trained import fit_model, text_evidence
from stepalign.workflow.job import Job
from stepalign.workflow.plans.evidence import FitPlan

with Job(snakemake, FitPlan) as job:
    plan = job.plan
    text = text_evidence(plan.zero_shot, plan.alignment)
    model = fit_model(plan.sources, plan.features, text, plan.fitting, plan.weights, job.runtime, plan.hand_network)
    model.write(job.output.model)
