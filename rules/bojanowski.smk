from stepalign.paper.bojanowski import paths as bojanowski_paths


rule bojanowski:
    """Align a fold's videos without labels, with the priors that do best on its training videos."""
    input:
        lambda wildcards: bojanowski_paths.features(project, wildcards).files(),
        parsed="results/parsing/{dataset}.json",
    output:
        steps=bojanowski_paths.FOLD,
    log:
        "logs/bojanowski/{dataset}/{fold}/{method}.log",
    wildcard_constraints:
        method=project.methods_with(aligner="bojanowski"),
    conda:
        "../envs/stepalign.yaml"
    resources:
        mem_mb=3000,
        runtime=project.minutes(per_video_minute=0.2),
    params:
        key=project.key(
            "bojanowski",
            "bojanowski",
            files=["labels", "recipe"],
            of=project.training,
            extra=lambda wildcards: {
                "features": bojanowski_paths.features(project, wildcards).as_key(),
                "recipes": {each.id: each.recipe_id for each in project.selected(wildcards)},
            },
        ),
    script:
        "../workflow/scripts/bojanowski.py"


rule bojanowski_alignment:
    """Take each video's steps from the fold that left it out."""
    input:
        lambda wildcards: bojanowski_paths.fold_files(project, wildcards),
    output:
        table="results/alignment/{dataset}/{method}/{recipe}.csv",
    log:
        "logs/alignment/{dataset}/{method}/{recipe}.log",
    wildcard_constraints:
        method=project.methods_with(aligner="bojanowski"),
    localrule: True
    conda:
        "../envs/stepalign.yaml"
    params:
        key=project.key("bojanowski_alignment", files=["name", "recipe"]),
    script:
        "../workflow/scripts/bojanowski_alignment.py"
