ruleorder: stanza_model > models


rule stanza_model:
    """Fetch Stanza's English model on the submit host, and record which it is."""
    output:
        record="results/models/stanza_dir.json",
    log:
        "logs/models/stanza_dir.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("stanza_model", "models.stanza_dir"),
    script:
        "../workflow/scripts/stanza_model.py"


rule parsing:
    """All of a data set's recipes in one job, since loading the parser takes longer than using it."""
    input:
        model="results/models/stanza_dir.json",
    output:
        steps="results/parsing/{dataset}.json",
    log:
        "logs/parsing/{dataset}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=4000,
        runtime=15,
    params:
        key=project.key("parsing", "models.stanza_dir", files=["recipe"]),
    script:
        "../workflow/scripts/parsing.py"
