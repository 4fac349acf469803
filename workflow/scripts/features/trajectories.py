from stepalign.features.extraction import Extraction
from stepalign.features.trajectories.extract import extract_trajectories
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import TrajectoriesPlan

with Job(snakemake, TrajectoriesPlan) as job:
    plan = job.plan
    extraction = Extraction(plan.video, job.output.store, plan.max_rate, job.runtime)
    extract_trajectories(extraction, plan.settings)
