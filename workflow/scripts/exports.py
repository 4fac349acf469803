from pathlib import Path

from stepalign.outputs.exports.files import write_exports
from stepalign.outputs.results import read_results
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    results = read_results(job.input.steps, job.input.verdicts, job.recordings)
    write_exports(results, job.wildcards.method, Path(job.output.json), Path(job.output.durations))
