rule trajectories:
    """A sample of improved dense trajectories."""
    output:
        store="results/trajectories/{dataset}/{video}.h5",
    log:
        "logs/trajectories/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=project.minutes(per_video_minute=2),
    params:
        key=project.key("trajectories", "stores", "trajectories", files=["video"]),
    script:
        "../workflow/scripts/trajectories.py"


rule codebook:
    """A fold's PCA, Gaussians and words, fitted to its training videos."""
    input:
        stores=project.per_video("results/trajectories/{dataset}/{video}.h5", of=project.training),
    output:
        codebook="results/codebook/{dataset}/{fold}.safetensors",
    log:
        "logs/codebook/{dataset}/{fold}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        key=project.key("codebook", "codebook"),
    script:
        "../workflow/scripts/codebook.py"
