from functools import partial

from stepalign.workflow.plans.outputs import page_sources, previewed


rule previews:
    """A small copy of a video that browsers cannot play."""
    output:
        video="results/previews/{dataset}/{video}.mp4",
    log:
        "logs/previews/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=project.minutes(per_video_minute=2),
    params:
        key=project.key("previews", "previews", files=["video"]),
    script:
        "../workflow/scripts/previews.py"


rule review:
    """The other pages go beside the index. The folder is no output, since Snakemake would empty it of saved labels."""
    input:
        steps="results/steps/{dataset}/{method}.csv",
        verdicts="results/verdicts/{dataset}/{method}.csv",
        previews=project.per_video("results/previews/{dataset}/{video}.mp4", of=partial(previewed, project)),
    output:
        page="results/review/{dataset}/{method}/index.html",
    log:
        "logs/review/{dataset}/{method}.log",
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key(
            "review",
            files=["name", "video", "segments", "recipe", "labels", "actions"],
            extra=partial(page_sources, project),
        ),
    script:
        "../workflow/scripts/review.py"
