rule hand_appearance:
    """VGG16 on the segmented hands."""
    input:
        model="results/models/appearance.json",
        masks="results/hands/{dataset}/{video}.h5",
    output:
        store="results/hand_appearance/{dataset}/{video}.h5",
    log:
        "logs/hand_appearance/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=4000,
        runtime=project.minutes(per_video_minute=12),
        gpu=project.gpus,
    params:
        key=project.key("appearance", "stores", "appearance", "runtime", files=["video"]),
    script:
        "../workflow/scripts/appearance.py"


use rule hand_appearance as frame_appearance with:
    input:
        model="results/models/appearance.json",
    output:
        store="results/frame_appearance/{dataset}/{video}.h5",
    log:
        "logs/frame_appearance/{dataset}/{video}.log",
