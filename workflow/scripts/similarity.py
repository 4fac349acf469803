from stepalign.paper.parsing.steps import read_parsed
from stepalign.paper.similarity.stage import align_recipe, all_terms, planned_segments, weights_for
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    settings, segments = job.config.similarity, planned_segments(job.recordings, job.extra)
    terms = all_terms(segments, read_parsed(job.input.steps), job.weights("word_vectors"), settings.spread)
    align_recipe(terms, job.extra, weights_for(job.method, settings), job.output.table)
