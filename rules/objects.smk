from stepalign.paper.objects import paths as object_paths
from stepalign.paper.fold_features import ACTION_FILES


rule objects:
    """Fine-tune the object network on a fold's training videos."""
    input:
        crops=project.per_video("results/crops/{dataset}/{video}.h5", of=project.training),
        backbone="results/models/objects.json",
    output:
        model=object_paths.MODEL,
    log:
        "logs/objects/{dataset}/{fold}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=12000,
        runtime=lambda wildcards: project.minutes(per_video_minute=0.2 if project.gpus(wildcards) else 2)(wildcards),
        gpu=project.gpus,
    params:
        key=project.key("objects", "objects", "runtime", files=ACTION_FILES, of=project.training),
    script:
        "../workflow/scripts/objects.py"


rule object_votes:
    """The object in each frame of a fold's videos, from which any segment's histogram is counted."""
    input:
        model=object_paths.MODEL,
        training=project.per_video("results/crops/{dataset}/{video}.h5", of=project.training),
        testing=project.per_video("results/crops/{dataset}/{video}.h5", of=project.testing),
    output:
        votes=object_paths.VOTES,
    log:
        "logs/object_votes/{dataset}/{fold}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=2000,
        runtime=project.minutes(per_video_minute=0.6),
        gpu=project.gpus,
    params:
        key=project.key("object_votes", "runtime"),
    script:
        "../workflow/scripts/object_votes.py"
