from stepalign.trained.jobs import fit_model
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    features, fitting = job.extra["features"], job.config.trained.fitting
    hand_network = (job.config.hands.network or job.input.hands[0]) if job.extra["carries_hands"] else None
    model = fit_model(job.recordings, job.wildcards.dataset, features, fitting, job.weights, job.runtime, hand_network)
    model.write(job.output.model)
