from stepalign.features.crops.extract import extract_crops
from stepalign.features.extraction import Extraction
from stepalign.inputs.load import gaze_of
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    extraction = Extraction(job.recording.video, job.output.store, job.config.stores.max_frames_per_s)
    extract_crops(extraction, gaze_of(job.recording), job.config.crops)
