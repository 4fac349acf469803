from pathlib import Path

from stepalign.features.trajectories.fit import fit_codebook
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    fit_codebook([Path(store) for store in job.input.stores], job.config.codebook).write(job.output.codebook)
