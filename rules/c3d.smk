rule c3d:
    """C3D's fc7 for windows of 16 frames."""
    input:
        model="results/models/c3d.json",
    output:
        store="results/c3d/{dataset}/{video}.h5",
    log:
        "logs/c3d/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=3000,
        runtime=project.minutes(per_video_minute=3),
        gpu=project.gpus,
    params:
        key=project.key("c3d", "stores", "c3d", "runtime", files=["video"]),
    script:
        "../workflow/scripts/c3d.py"
