from stepalign.workflow.hand_masks import trained_network, training_folder


rule hand_network:
    """Train the hand segmentation network on a folder of images and masks."""
    input:
        encoder="results/models/hand_encoder.json",
    output:
        network="results/hand_network/{dataset}.safetensors",
    log:
        "logs/hand_network/{dataset}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 16
    resources:
        mem_mb=3000,
        runtime=240,
        gpu=project.gpus,
    params:
        key=project.key(
            "hand_network",
            "hand_network",
            "runtime",
            extra=lambda wildcards: training_folder(project.config, wildcards.dataset),
        ),
    script:
        "../workflow/scripts/hand_network.py"


rule hands:
    """A hand mask for every frame."""
    input:
        network=lambda wildcards: trained_network(project.config, wildcards.dataset),
    output:
        store="results/hands/{dataset}/{video}.h5",
    log:
        "logs/hands/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=2500,
        runtime=project.minutes(per_video_minute=2),
        gpu=project.gpus,
    params:
        key=project.key("hands", "stores", "hands", "runtime", files=["video"]),
    script:
        "../workflow/scripts/hands.py"
