from stepalign.paper.tables.rows import proposal_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    write_sheet(proposal_rows(job.extra["plan"], job.project.listed), job.output.table, job.output.page)
