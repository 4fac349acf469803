"""The features behind each kind of evidence, and where each fold's result is kept."""

from typing import Any

from stepalign.core.errors import InputError
from stepalign.features.catalogue import PAPER_FEATURES
from stepalign.paper.fold_features import FoldFeatures

FEATURES = {"idt_words": ("idt_words",), "paper_features": PAPER_FEATURES}
FOLD = "results/bojanowski/{dataset}/{fold}/{method}.json"


def features(project: Any, wildcards: Any) -> FoldFeatures:
    return FoldFeatures.of(project, wildcards, FEATURES[project.method(wildcards).evidence])


def fold_files(project: Any, wildcards: Any) -> list[str]:
    """The folds that test a recipe's videos. Those without labels are tested by the fold that leaves out nothing."""
    if not (fold_of := project.fold_of(wildcards["dataset"])):
        raise InputError(
            f"{wildcards['method']} chooses its priors by cross-validation, so it needs at least two labelled videos; "
            f"the data set {wildcards['dataset']} has fewer"
        )
    folds = {str(fold_of.get(recording.id, "all")) for recording in project.selected(wildcards)}
    return [FOLD.format(dataset=wildcards["dataset"], fold=fold, method=wildcards["method"]) for fold in sorted(folds)]
