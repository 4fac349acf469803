from stepalign.paper.tables.rows import alignment_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_sheet(alignment_rows(job.extra), job.output.table, job.output.page)
