from pathlib import Path

from stepalign.evidence.table import write_evidence
from stepalign.evidence.zero_shot import zero_shot_evidence
from stepalign.inputs.load import actions_of, steps_of
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    stores = {Path(store).stem: store for store in job.input.stores}
    tables = {each.id: actions_of(each) for each in job.recordings if each.segments}
    steps, together, leniency = steps_of(job.recordings[0]), job.config.alignment.adapt, job.config.evidence.leniency
    evidence = zero_shot_evidence(steps, stores, tables, job.weights, job.cpu_runtime, together, leniency)
    write_evidence(job.output.evidence, evidence)
