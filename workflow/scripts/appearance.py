from stepalign.features.appearance.extract import extract_appearance
from stepalign.features.extraction import Extraction
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    extraction = Extraction(job.recording.video, job.output.store, job.config.stores.max_frames_per_s, job.runtime)
    extract_appearance(extraction, job.weights("appearance"), job.config.appearance, job.input.get("masks"))
