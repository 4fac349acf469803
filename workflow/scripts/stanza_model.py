from stepalign.paper.parsing.model import stanza_weights
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    stanza_weights(job.config.models.stanza_dir).write(job.output.record)
