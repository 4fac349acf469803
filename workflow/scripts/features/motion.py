from stepalign.features.extraction import Extraction
from stepalign.features.motion.extract import extract_motion
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import MotionPlan

with Job(snakemake, MotionPlan) as job:
    plan = job.plan
    extraction = Extraction(plan.video, job.output.store, plan.max_rate, job.runtime)
    extract_motion(extraction, plan.masks, plan.settings)
