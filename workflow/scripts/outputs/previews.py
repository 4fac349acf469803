from pathlib import Path

from stepalign.video.previews import write_preview
from stepalign.workflow.job import Job
from stepalign.workflow.plans.outputs import PreviewPlan

with Job(snakemake, PreviewPlan) as job:
    write_preview(job.plan.video, job.plan.quality, Path(job.output.video), job.runtime.threads)
