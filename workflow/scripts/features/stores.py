from stepalign.features.inventory import write_inventory
from stepalign.workflow.job import Job
from stepalign.workflow.plans.features import InventoryPlan

with Job(snakemake, InventoryPlan) as job:
    write_inventory(job.plan.stores, job.output.table)
