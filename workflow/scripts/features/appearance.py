from stepalign.features.appearance.extract import extract_appearance
from stepalign.features.extraction import Extraction
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import AppearancePlan

with Job(snakemake, AppearancePlan) as job:
    plan = job.plan
    extraction = Extraction(plan.video, job.output.store, plan.max_rate, job.runtime)
    extract_appearance(extraction, plan.weights("appearance"), plan.settings, job.input.get("masks"))
