from stepalign.features.c3d.extract import extract_c3d
from stepalign.features.extraction import Extraction
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import C3dPlan

with Job(snakemake, C3dPlan) as job:
    plan = job.plan
    extraction = Extraction(plan.video, job.output.store, plan.max_rate, job.runtime)
    extract_c3d(extraction, plan.weights("c3d"), plan.settings)
