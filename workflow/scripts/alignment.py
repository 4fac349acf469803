from stepalign.alignment.decode import align
from stepalign.alignment.table import write_steps
from stepalign.datasets.load import steps_of
from stepalign.evidence.table import read_evidence
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    found = align(read_evidence(job.input.evidence), job.config.alignment.adapt, job.config.alignment.order)
    write_steps(job.output.table, {each.name: found[each.id] for each in job.recordings}, steps_of(job.recordings[0]))
