from stepalign.paper.tables.rows import proposal_rows
from stepalign.paper.tables.sheets import write_sheet
from stepalign.workflow.job import Job
from stepalign.workflow.plans.paper.tables import ProposalsTablePlan

with Job(snakemake, ProposalsTablePlan) as job:
    write_sheet(proposal_rows(job.plan.entries), job.output.table, job.output.page)
