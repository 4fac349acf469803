from stepalign.workflow.plans import similarity as needs


rule similarity_weights:
    """One fold's weights and threshold, from its training videos."""
    input:
        made=lambda wildcards: needs.files_of(needs.fitting_plan(project, wildcards)),
        steps="results/parsing/{dataset}.json",
        vectors="results/models/word_vectors.json",
    output:
        weights=needs.WEIGHTS,
    log:
        "logs/similarity/{dataset}/{method}/{fold}.log",
    wildcard_constraints:
        method=needs.scoring_methods(project),
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=15,
    params:
        key=project.key(
            "similarity_weights",
            "similarity",
            files=["labels"],
            of=project.training,
            extra=lambda wildcards: needs.fitting_plan(project, wildcards),
        ),
    script:
        "../workflow/scripts/similarity_weights.py"


rule similarity:
    input:
        made=lambda wildcards: needs.files_of(needs.aligning_plan(project, wildcards)),
        steps="results/parsing/{dataset}.json",
        vectors="results/models/word_vectors.json",
    output:
        table="results/alignment/{dataset}/{method}/{recipe}.csv",
    log:
        "logs/alignment/{dataset}/{method}/{recipe}.log",
    wildcard_constraints:
        method=needs.scoring_methods(project),
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=15,
    params:
        key=project.key(
            "similarity",
            "similarity",
            files=["name", "recipe"],
            extra=lambda wildcards: needs.aligning_plan(project, wildcards),
        ),
    script:
        "../workflow/scripts/similarity.py"


rule equal_slices:
    output:
        table="results/alignment/{dataset}/{method}/{recipe}.csv",
    log:
        "logs/alignment/{dataset}/{method}/{recipe}.log",
    wildcard_constraints:
        method=project.methods_with(aligner="equal_slices"),
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key(
            "equal_slices", files=["name", "recipe"], extra=lambda wildcards: needs.aligning_plan(project, wildcards)
        ),
    script:
        "../workflow/scripts/equal_slices.py"
