"""What a run makes when no target is named."""

import sys

from stepalign.core.errors import InputError
from stepalign.inputs import catalog
from stepalign.workflow.hand_masks import masks_folder
from stepalign.workflow.plans.outputs import review_targets
from stepalign.workflow.project import Project


def method_targets(project: Project, dataset: str, method: str) -> list[str]:
    recordings = project.recordings(dataset)
    if not recordings:
        return []
    tables = ["steps", "verdicts", *(["scores"] if any(recording.labels for recording in recordings) else [])]
    return [*(f"results/{table}/{dataset}/{method}.csv" for table in tables), *review_targets(project, dataset, method)]


def dataset_targets(project: Project, dataset: str) -> list[str]:
    return [
        target for method in project.dataset(dataset).methods for target in method_targets(project, dataset, method)
    ]


def demo_targets(project: Project) -> list[str]:
    """The example's results, and its hand masks and homographies, which neither method needs by default."""
    videos = [each.id for each in project.recordings("example")]
    stores = [f"results/motion/example/{video}.h5" for video in videos]
    return [*dataset_targets(project, "example"), *stores, f"results/contact_sheet/example/{videos[0]}.png"]


def default_targets(project: Project, quiet: bool = False) -> list[str]:
    """Every result of every data set that is in place. If one lacks something, a single error lists it all."""
    datasets = {name: dataset for name, dataset in project.config.datasets.items() if dataset}
    present = [name for name in datasets if project.in_place(name)]
    papers = [name for name in datasets if datasets[name].layout != "sheet"]
    for name in papers:
        if name not in present and not quiet:
            print(f"Left out {name}, which is not in place. The target download_{name} fetches it.", file=sys.stderr)
    if not present:
        raise InputError("no data set is in place; `stepalign init` starts a project")
    has_hands = {name: bool(project.config.hands.network or masks_folder(project.config, name)) for name in present}
    if missing := [line for name in present for line in catalog.missing(datasets[name], has_hands[name])]:
        raise InputError("\n".join(["Missing data:", *missing]))
    targets = [target for name in present for target in dataset_targets(project, name)]
    if reproduced := [name for name in papers if name in present]:
        from stepalign.workflow.plans.tables import paper_targets

        targets += [*(f"results/datasets/{name}/label_problems.csv" for name in reproduced), *paper_targets(project)]
    return targets
