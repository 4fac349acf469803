# These have no output: they look at the folder each time, and Snakemake never gets to delete a download.
rule download_egtea:
    """Fetch what EGTEA Gaze+ lacks, on the submit host."""
    log:
        "logs/download_egtea.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("download", "downloads", extra=lambda _: "egtea"),
    script:
        "../workflow/scripts/download.py"


use rule download_egtea as download_beoid with:
    log:
        "logs/download_beoid.log",
    params:
        key=project.key("download", "downloads", extra=lambda _: "beoid"),


rule label_problems:
    """List the slips in a paper data set's step labels."""
    output:
        table="results/datasets/{dataset}/label_problems.csv",
    log:
        "logs/label_problems/{dataset}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("label_problems", files=["name", "recipe", "labels"]),
    script:
        "../workflow/scripts/label_problems.py"
