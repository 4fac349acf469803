from stepalign.paper.tables.rows import object_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_sheet(object_rows(job.extra["plan"], job.project.listed), job.output.table, job.output.page)
