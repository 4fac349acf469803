from stepalign.core.csv_files import write_table
from stepalign.inputs.catalog import label_problems
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_table(job.output.table, ["video", "line", "problem"], label_problems(job.recordings))
