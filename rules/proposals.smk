from stepalign.proposals import paths as proposal_paths
from stepalign.training.fold import ACTION_FILES, FoldFeatures


def bilstm_features(wildcards):
    return FoldFeatures.of(project, wildcards, project.config.proposals.feature_sets[wildcards.proposer])


def daps_features(wildcards):
    return FoldFeatures.of(project, wildcards, ["c3d"])


rule bilstm:
    """Train on a fold's training videos, and propose action segments in those and in its test videos."""
    input:
        lambda wildcards: bilstm_features(wildcards).files(),
    output:
        model=proposal_paths.MODEL,
        segments=proposal_paths.SEGMENTS,
    log:
        "logs/proposals/{dataset}/{fold}/{proposer}.log",
    wildcard_constraints:
        proposer="|".join(project.config.proposals.feature_sets) or "(?!)",
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=lambda wildcards: 6000 if bilstm_features(wildcards).codebook() else 3000,
        runtime=project.minutes(per_video_minute=1),
        gpu=project.gpus,
    params:
        key=project.key(
            "bilstm",
            "bilstm",
            "runtime",
            files=ACTION_FILES,
            of=project.training,
            extra=lambda wildcards: bilstm_features(wildcards).as_key(),
        ),
    script:
        "../workflow/scripts/bilstm.py"


rule daps:
    """The same for the Deep Action Proposals baseline."""
    input:
        lambda wildcards: daps_features(wildcards).files(),
    output:
        model=proposal_paths.MODEL,
        segments=proposal_paths.SEGMENTS,
    log:
        "logs/proposals/{dataset}/{fold}/{proposer}.log",
    wildcard_constraints:
        proposer=proposal_paths.DAPS,
    conda:
        "../envs/stepalign.yaml"
    threads: project.video_threads
    resources:
        mem_mb=3000,
        runtime=project.minutes(per_video_minute=0.2),
        gpu=project.gpus,
    params:
        key=project.key(
            "daps",
            "daps",
            "runtime",
            files=ACTION_FILES,
            of=project.training,
            extra=lambda wildcards: daps_features(wildcards).as_key(),
        ),
    script:
        "../workflow/scripts/daps.py"
