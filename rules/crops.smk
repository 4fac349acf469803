rule crops:
    """Compressed crops around the gaze point."""
    output:
        store="results/crops/{dataset}/{video}.h5",
    log:
        "logs/crops/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=1500,
        runtime=project.minutes(per_video_minute=1),
    params:
        key=project.key("crops", "stores", "crops", files=["video", "gaze"]),
    script:
        "../workflow/scripts/crops.py"
