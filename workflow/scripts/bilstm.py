from stepalign.paper.fold_features import FoldFeatures
from stepalign.paper.proposals.bilstm_fold import run_bilstm
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    videos = FoldFeatures(**job.extra).open()
    run_bilstm(
        videos, job.recordings, job.config.bilstm, job.runtime, job.checkpoint, job.output.model, job.output.segments
    )
