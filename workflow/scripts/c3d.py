from stepalign.features.c3d.extract import extract_c3d
from stepalign.features.extraction import Extraction
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    extraction = Extraction(job.recording.video, job.output.store, job.config.stores.max_frames_per_s, job.runtime)
    extract_c3d(extraction, job.weights("c3d"), job.config.c3d)
