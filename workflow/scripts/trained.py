from stepalign.alignment.self_training import starting_points
from stepalign.alignment.trained import fit_model
from stepalign.evidence.table import read_evidence
from stepalign.workflow.job import Job

with Job(snakemake) as job:
    features, fitting, alignment = job.extra["features"], job.config.trained.fitting, job.config.alignment
    recipes = (starting_points(read_evidence(path), alignment) for path in job.input.zero_shot)
    text = {name: belief.evidence for recipe in recipes for name, belief in recipe.items()}
    hands = (job.config.hands.network or job.input.hands[0]) if job.extra["carries_hands"] else None
    model = fit_model(
        job.recordings, job.wildcards.dataset, features, text, fitting, job.weights, job.cpu_runtime, hands
    )
    model.write(job.output.model)
