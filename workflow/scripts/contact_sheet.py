from stepalign.features.extraction import Extraction
from stepalign.outputs.contact_sheet import draw_contact_sheet
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    extraction = Extraction(job.recording.video, job.output.picture, job.config.stores.max_frames_per_s)
    masks = next(iter(job.input.masks), None)
    draw_contact_sheet(extraction, masks, job.input.motion, job.input.crops, job.config.motion)
