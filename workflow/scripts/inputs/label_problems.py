from stepalign.core.csv_files import write_table
from stepalign.inputs.dataset import PROBLEM_COLUMNS, label_problems
from stepalign.workflow.job import Job
from stepalign.workflow.plans.inputs import LabelProblemsPlan

with Job(snakemake, LabelProblemsPlan) as job:
    write_table(job.output.table, PROBLEM_COLUMNS, label_problems(job.plan.recordings))
