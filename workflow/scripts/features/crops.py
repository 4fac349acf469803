from stepalign.features.crops.extract import extract_crops
from stepalign.features.extraction import Extraction
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import CropsPlan

with Job(snakemake, CropsPlan) as job:
    plan = job.plan
    extraction = Extraction(plan.video, job.output.store, plan.max_rate, job.runtime)
    extract_crops(extraction, plan.gaze(), plan.settings)
