from stepalign.common.tables import write_table
from stepalign.datasets.catalog import label_problems
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_table(job.output.table, ["video", "line", "problem"], label_problems(job.recordings))
