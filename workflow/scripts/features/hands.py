from stepalign.features.extraction import Extraction
from stepalign.features.hand_masks.extract import extract_masks
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import HandMasksPlan

with Job(snakemake, HandMasksPlan) as job:
    plan = job.plan
    extraction = Extraction(plan.video, job.output.store, plan.max_rate, job.runtime)
    extract_masks(extraction, plan.network)
