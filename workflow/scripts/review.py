from pathlib import Path

from stepalign.outputs.results import read_results
from stepalign.outputs.review.pages import write_pages
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    results = read_results(job.input.steps, job.input.verdicts, job.recordings)
    previews = {Path(path).stem: Path(path) for path in job.input.previews}
    write_pages(results, previews, job.wildcards.dataset, job.wildcards.method, Path(job.output.page))
