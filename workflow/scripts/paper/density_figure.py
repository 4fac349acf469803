from stepalign.paper.tables.density import draw_density
from stepalign.paper.tables.rows import density_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.tables import DensityPlan

with Job(snakemake, DensityPlan) as job:
    rows = density_rows(job.plan.entries)
    write_sheet(rows, job.output.table, job.output.page)
    draw_density(rows, job.output.picture)
