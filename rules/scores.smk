rule steps:
    """Join the recipes' alignments into one table."""
    input:
        project.per_recipe("results/alignment/{dataset}/{method}/{recipe}.csv"),
    output:
        table="results/steps/{dataset}/{method}.csv",
    log:
        "logs/steps/{dataset}/{method}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("steps"),
    script:
        "../workflow/scripts/steps.py"


rule scores:
    input:
        steps="results/steps/{dataset}/{method}.csv",
    output:
        table=report(
            "results/scores/{dataset}/{method}.csv",
            category="Scores",
            labels={"data set": "{dataset}", "method": "{method}"},
        ),
    log:
        "logs/scores/{dataset}/{method}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("scores", files=["name", "labels"], extra=project.weights_behind),
    script:
        "../workflow/scripts/scores.py"


rule refused:
    """Once all else is made, name the videos that were left out, and fail."""
    input:
        lambda _: project.results(quiet=True),
    output:
        "results/refused/report",
    log:
        "logs/refused.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("refused", extra=lambda _: [str(error) for error in project.refused()]),
    script:
        "../workflow/scripts/refused.py"
