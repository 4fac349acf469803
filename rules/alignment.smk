rule alignment:
    """Decode a step or background for every segment of a recipe's recordings, and a verdict for every step."""
    input:
        evidence="results/evidence/{dataset}/{method}/{recipe}.h5",
    output:
        table="results/alignment/{dataset}/{method}/{recipe}.csv",
        verdicts="results/alignment/{dataset}/{method}/{recipe}.verdicts.csv",
    log:
        "logs/alignment/{dataset}/{method}/{recipe}.log",
    wildcard_constraints:
        method=project.methods_with(aligner="sequence"),
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        key=project.key("alignment", "alignment", files=["name", "recipe"]),
    script:
        "../workflow/scripts/alignment.py"
