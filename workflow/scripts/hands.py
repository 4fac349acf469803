from stepalign.features.extraction import Extraction
from stepalign.features.hand_masks.extract import extract_masks
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    extraction = Extraction(job.recording.video, job.output.store, job.config.stores.max_frames_per_s, job.runtime)
    extract_masks(extraction, job.config.hands.network or job.input.network[0])
