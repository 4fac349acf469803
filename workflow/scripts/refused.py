from stepalign.core.errors import InputError
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    raise InputError("\n".join(["These videos were left out:", *job.extra]))
