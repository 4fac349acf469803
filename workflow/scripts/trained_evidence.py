from stepalign.alignment.trained import apply_models
from stepalign.evidence.table import read_evidence, write_evidence
from stepalign.workflow.job import Job
from stepalign.workflow.plans.trained import MODEL

with Job(snakemake) as job:
    dataset, given = job.wildcards.dataset, job.config.trained.model
    models = {name: MODEL.format(dataset=dataset, fold=fold) for name, fold in job.extra.items()}
    models |= {each.id: given for each in job.recordings if given}
    zero_shot = read_evidence(job.input.zero_shot)
    evidence = apply_models(job.recordings, dataset, zero_shot, models, job.weights, job.config.alignment)
    write_evidence(job.output.evidence, evidence)
