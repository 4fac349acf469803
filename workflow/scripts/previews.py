from pathlib import Path

from stepalign.video.previews import write_preview
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_preview(job.recording.video, job.config.previews.quality, Path(job.output.video), job.threads)
