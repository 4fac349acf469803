"""What each proposer reads and writes. A proposer is `daps` or the name of a BiLSTM's feature set."""

from typing import Any

from stepalign.paper.fold_features import FoldFeatures

DAPS = "daps"
MODEL = "results/proposals/{dataset}/{fold}/{proposer}.safetensors"
SEGMENTS = "results/proposals/{dataset}/{fold}/{proposer}.csv"


def bilstm_features(project: Any, wildcards: Any) -> FoldFeatures:
    return FoldFeatures.of(project, wildcards, project.config.proposals.feature_sets[wildcards["proposer"]])


def daps_features(project: Any, wildcards: Any) -> FoldFeatures:
    return FoldFeatures.of(project, wildcards, ["c3d"])
