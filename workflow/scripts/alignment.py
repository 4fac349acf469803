from stepalign.alignment.decode import decode
from stepalign.alignment.steps_file import write_steps
from stepalign.alignment.verdicts import write_verdicts
from stepalign.evidence.table import read_evidence
from stepalign.inputs.load import steps_of
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    by_id = decode(read_evidence(job.input.evidence), job.config.alignment.adapt, job.config.alignment.order)
    found, steps = {each.name: by_id[each.id] for each in job.recordings}, steps_of(job.recordings[0])
    write_steps(job.output.table, {name: each.spans for name, each in found.items()}, steps)
    write_verdicts(job.output.verdicts, {name: each.verdicts for name, each in found.items()}, steps, job.output.table)
