from stepalign.workflow.hand_masks import masks_if_any


rule motion:
    """Head motion, leaving out the hands where the data set has a hand network."""
    input:
        masks=lambda wildcards: masks_if_any(project.config, wildcards.dataset, wildcards.video),
    output:
        store="results/motion/{dataset}/{video}.h5",
    log:
        "logs/motion/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=project.minutes(per_video_minute=1),
    params:
        key=project.key("motion", "stores", "motion", files=["video"]),
    script:
        "../workflow/scripts/motion.py"
