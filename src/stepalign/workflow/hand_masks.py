"""Where each data set's hand network comes from."""

from pathlib import Path

from stepalign.core.errors import InputError
from stepalign.workflow import paths
from stepalign.workflow.datasets import Wildcards
from stepalign.workflow.paths import Made
from stepalign.workflow.project import Project


def masks_folder(project: Project, dataset: str) -> Path | None:
    datasets, layout = project.datasets, project.datasets.layout(dataset)
    lenders = (name for name, other in datasets.configured.items() if other.layout == layout.masks_lender)
    if folder := layout.hand_masks(datasets.settings(dataset)):
        return folder
    return masks_folder(project, lender) if (lender := next(lenders, None)) else None


def training_folder(project: Project, dataset: str) -> Path:
    if not (folder := masks_folder(project, dataset)):
        raise InputError(
            f"the data set {dataset} has no hand masks to learn from: set `datasets.{dataset}.hand_masks` "
            "to a folder with Images/ and Masks/, or `hands.network` to a trained network"
        )
    return folder


def has_hands(project: Project, dataset: str) -> bool:
    """Always true of the paper's data sets, so that missing masks are an error and not another method."""
    return bool(
        project.datasets.layout(dataset).in_paper or project.config.hands.network or masks_folder(project, dataset)
    )


def hand_network(project: Project, dataset: str) -> Path | Made:
    """The config's, or else one that is trained. Data sets with one folder of masks share the first one's."""
    if project.config.hands.network:
        return project.config.hands.network
    folder = training_folder(project, dataset)
    first = next(name for name in project.datasets.configured if masks_folder(project, name) == folder)
    return paths.HAND_NETWORK.of(dataset=first)


def masks_if_any(project: Project, wildcards: Wildcards) -> Made | None:
    return paths.HAND_MASKS.of(**wildcards) if has_hands(project, wildcards["dataset"]) else None
