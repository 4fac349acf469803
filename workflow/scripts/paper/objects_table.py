from stepalign.paper.tables.rows import object_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.tables import ObjectsTablePlan

with Job(snakemake, ObjectsTablePlan) as job:
    write_sheet(object_rows(job.plan.entries), job.output.table, job.output.page)
