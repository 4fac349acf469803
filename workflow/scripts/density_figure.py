from stepalign.paper.tables.figures import draw_density
from stepalign.paper.tables.rows import density_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    rows = density_rows(job.extra["plan"], job.project.listed)
    write_sheet(rows, job.output.table, job.output.page)
    draw_density(rows, job.output.picture)
