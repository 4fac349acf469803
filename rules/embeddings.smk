rule embeddings:
    input:
        model="results/models/embeddings.json",
    output:
        store="results/embeddings/{dataset}/{video}.h5",
    log:
        "logs/embeddings/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=3000,
        runtime=project.minutes(per_video_minute=0.5),
        gpu=project.gpus,
    params:
        key=project.key("embeddings", "embeddings", "fast_runtime", files=["video"]),
    script:
        "../workflow/scripts/embeddings.py"
