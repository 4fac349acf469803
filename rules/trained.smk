from stepalign.workflow.plans.trained import MODEL, ZERO_SHOT, evidence_inputs, fit_inputs, fit_plan, folds_to_use


rule close_ups:
    """Embed the part of each sampled frame around the gaze, or where hands usually are."""
    input:
        model="results/models/embeddings.json",
    output:
        store="results/close_ups/{dataset}/{video}.h5",
    log:
        "logs/close_ups/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=3000,
        runtime=project.minutes(per_video_minute=0.5),
        gpu=project.gpus,
    params:
        key=project.key("close_ups", "embeddings", "fast_runtime", files=["video", "gaze"]),
    script:
        "../workflow/scripts/close_ups.py"


rule trained:
    """Fit a model to the labels of a fold's training recordings."""
    input:
        unpack(lambda wildcards: fit_inputs(project, wildcards)),
    output:
        model=MODEL,
    log:
        "logs/trained/{dataset}/{fold}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=3000,
        runtime=60,
    params:
        key=project.key(
            "trained",
            "trained.fitting",
            "alignment",
            "hands",
            "runtime",
            files=["labels", "actions", "segments", "recipe", "gaze"],
            of=project.training,
            extra=lambda wildcards: fit_plan(project, wildcards),
        ),
    script:
        "../workflow/scripts/trained.py"


rule trained_evidence:
    """Correct each recording's zero-shot evidence with a model that has not seen its labels."""
    input:
        unpack(lambda wildcards: evidence_inputs(project, wildcards)),
        zero_shot=ZERO_SHOT,
    output:
        evidence="results/evidence/{dataset}/{method}/{recipe}.h5",
    log:
        "logs/trained_evidence/{dataset}/{method}/{recipe}.log",
    wildcard_constraints:
        method=project.methods_with(evidence="trained"),
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        key=project.key(
            "trained_evidence",
            "trained.model",
            "alignment",
            files=["segments", "recipe", "gaze"],
            extra=lambda wildcards: folds_to_use(project, wildcards),
        ),
    script:
        "../workflow/scripts/trained_evidence.py"
