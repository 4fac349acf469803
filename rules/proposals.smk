from stepalign.paper.proposals import paths as proposal_paths
from stepalign.paper.fold_features import ACTION_FILES


rule bilstm:
    """Train on a fold's training videos, and propose action segments in those and in its test videos."""
    input:
        lambda wildcards: proposal_paths.bilstm_features(project, wildcards).files(),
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
        mem_mb=lambda wildcards: 6000 if proposal_paths.bilstm_features(project, wildcards).codebook() else 3000,
        runtime=project.minutes(per_video_minute=1),
        gpu=project.gpus,
    params:
        key=project.key(
            "bilstm",
            "bilstm",
            "runtime",
            files=ACTION_FILES,
            of=project.training,
            extra=lambda wildcards: proposal_paths.bilstm_features(project, wildcards).as_key(),
        ),
    script:
        "../workflow/scripts/bilstm.py"


rule daps:
    """The same for the Deep Action Proposals baseline."""
    input:
        lambda wildcards: proposal_paths.daps_features(project, wildcards).files(),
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
            extra=lambda wildcards: proposal_paths.daps_features(project, wildcards).as_key(),
        ),
    script:
        "../workflow/scripts/daps.py"
