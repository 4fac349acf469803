from stepalign.features.extraction import Extraction
from stepalign.outputs.contact_sheet import draw_contact_sheet
from stepalign.workflow.job import Job
from stepalign.workflow.plans.outputs import ContactSheetPlan

with Job(snakemake, ContactSheetPlan) as job:
    plan = job.plan
    extraction = Extraction(plan.video, job.output.picture, plan.max_rate)
    draw_contact_sheet(extraction, plan.masks, plan.motion, plan.crops, plan.settings)
