rule evidence:
    """Score every step against every frame, or every row of a segments table, without training."""
    input:
        models=project.encoder_records,
        stores=project.per_video("results/embeddings/{dataset}/{video}.h5"),
    output:
        evidence="results/evidence/{dataset}/{method}/{recipe}.h5",
    log:
        "logs/evidence/{dataset}/{method}/{recipe}.log",
    wildcard_constraints:
        method=project.methods_with(evidence="zero_shot"),
    conda:
        "../envs/stepalign.yaml"
    threads: 2
    resources:
        mem_mb=3000,
        runtime=20,
    params:
        key=project.key("evidence", "evidence", "alignment.adapt", "runtime", files=["recipe", "segments"]),
    script:
        "../workflow/scripts/evidence.py"
