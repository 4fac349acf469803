rule models:
    """Fetch pretrained weights on the submit host, and record which they are."""
    output:
        record="results/models/{model}.json",
    log:
        "logs/models/{model}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("models", extra=project.model_source),
    script:
        "../workflow/scripts/models.py"
