from stepalign.workflow.hand_masks import masks_if_any


rule contact_sheet:
    """One picture of a video's masks, matches, gaze and crops."""
    input:
        masks=lambda wildcards: masks_if_any(project.config, wildcards.dataset, wildcards.video),
        motion="results/motion/{dataset}/{video}.h5",
        crops="results/crops/{dataset}/{video}.h5",
    output:
        picture="results/contact_sheet/{dataset}/{video}.png",
    log:
        "logs/contact_sheet/{dataset}/{video}.log",
    conda:
        "../envs/stepalign.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=project.minutes(per_video_minute=0.5),
    params:
        key=project.key("contact_sheet", "stores", "motion", files=["video"]),
    script:
        "../workflow/scripts/contact_sheet.py"
