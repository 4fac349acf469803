"""What a run makes when no target is named."""

import importlib.util
import sys

from stepalign.common.errors import InputError
from stepalign.workflow.project import Project


def method_targets(project: Project, dataset: str, method: str) -> list[str]:
    recordings = project.recordings(dataset)
    if not recordings:
        return []
    scores = [f"results/scores/{dataset}/{method}.csv"] if any(recording.labels for recording in recordings) else []
    targets = [f"results/steps/{dataset}/{method}.csv", *scores]
    if importlib.util.find_spec("stepalign.review") and importlib.util.find_spec("stepalign.review.targets"):
        from stepalign.review.targets import review_targets

        targets += review_targets(project, dataset, method)
    return targets


def default_targets(project: Project, quiet: bool = False) -> list[str]:
    from stepalign.datasets import catalog

    datasets = {name: dataset for name, dataset in project.config.datasets.items() if dataset}
    present = {name: dataset for name, dataset in datasets.items() if project.in_place(name)}
    papers = [name for name, dataset in datasets.items() if dataset.layout != "sheet"]
    for name in papers:
        if name not in present and not quiet:
            print(f"Left out {name}, which is not in place. The target download_{name} fetches it.", file=sys.stderr)
    if missing := [line for name in papers if name in present for line in catalog.missing(present[name])]:
        raise InputError("\n".join(["Missing data:", *missing]))
    if not present:
        raise InputError("no data set is in place; `stepalign init` starts a project")
    targets = [
        target
        for name, dataset in present.items()
        for method in dataset.methods
        for target in method_targets(project, name, method)
    ]
    if present.keys() & papers:
        from stepalign.tables.targets import paper_targets

        targets += paper_targets(project)
    return targets
