from stepalign.features.extraction import Extraction
from stepalign.features.trajectories.extract import extract_trajectories
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    extraction = Extraction(job.recording.video, job.output.store, job.config.stores.max_frames_per_s)
    extract_trajectories(extraction, job.config.trajectories)
