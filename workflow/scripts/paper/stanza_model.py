from stepalign.paper.parsing.model import stanza_weights
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.similarity import StanzaPlan

with Job(snakemake, StanzaPlan) as job:
    stanza_weights(job.plan.stanza_dir).write(job.output.record)
