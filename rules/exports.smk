from functools import partial

from stepalign.workflow.plans.outputs import links


rule exports:
    """Chapters and ELAN files go beside these. They are no outputs, since Snakemake would delete a corrected one."""
    input:
        steps="results/steps/{dataset}/{method}.csv",
        verdicts="results/verdicts/{dataset}/{method}.csv",
    output:
        json="results/exports/{dataset}/{method}/steps.json",
        durations="results/exports/{dataset}/{method}/durations.csv",
    log:
        "logs/exports/{dataset}/{method}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key(
            "exports", files=["name", "video", "segments", "recipe", "actions"], extra=partial(links, project)
        ),
    script:
        "../workflow/scripts/exports.py"


rule clips:
    """One video file a step, beside the table that lists them."""
    input:
        steps="results/steps/{dataset}/{method}.csv",
        verdicts="results/verdicts/{dataset}/{method}.csv",
    output:
        table="results/clips/{dataset}/{method}/{video}/clips.csv",
    log:
        "logs/clips/{dataset}/{method}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=3000,
        runtime=project.minutes(per_video_minute=5),
    params:
        key=project.key("clips", files=["name", "video", "recipe"]),
    script:
        "../workflow/scripts/clips.py"
