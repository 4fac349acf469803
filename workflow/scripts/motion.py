from stepalign.features.extraction import Extraction
from stepalign.features.motion.extract import extract_motion
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    extraction = Extraction(job.recording.video, job.output.store, job.config.stores.max_frames_per_s)
    extract_motion(extraction, next(iter(job.input.masks), None), job.config.motion)
