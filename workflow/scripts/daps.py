from stepalign.paper.fold_features import FoldFeatures
from stepalign.paper.proposals.daps_fold import run_daps
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    videos = FoldFeatures(**job.extra).open()
    run_daps(
        videos, job.recordings, job.config.daps, job.runtime, job.checkpoint, job.output.model, job.output.segments
    )
