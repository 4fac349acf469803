from stepalign.paper.tables.rows import alignment_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.tables import AlignmentTablePlan

with Job(snakemake, AlignmentTablePlan) as job:
    write_sheet(alignment_rows(job.plan.entries), job.output.table, job.output.page)
