from stepalign.alignment.verdicts import write_unjudged
from stepalign.inputs.load import steps_of
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    videos = [each.name for each in job.recordings]
    write_unjudged(job.output.verdicts, videos, steps_of(job.recordings[0]), job.input.table)
