rule unjudged:
    """The verdicts of a method that places steps without judging whether they were done."""
    input:
        table="results/alignment/{dataset}/{method}/{recipe}.csv",
    output:
        verdicts="results/alignment/{dataset}/{method}/{recipe}.verdicts.csv",
    log:
        "logs/unjudged/{dataset}/{method}/{recipe}.log",
    wildcard_constraints:
        method=project.methods_without(aligner="sequence"),
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("unjudged", files=["name", "recipe"]),
    script:
        "../workflow/scripts/unjudged.py"


rule verdicts:
    """Join the recipes' verdicts into one table."""
    input:
        project.per_recipe("results/alignment/{dataset}/{method}/{recipe}.verdicts.csv"),
    output:
        table="results/verdicts/{dataset}/{method}.csv",
    log:
        "logs/verdicts/{dataset}/{method}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("verdicts"),
    script:
        "../workflow/scripts/verdicts.py"
