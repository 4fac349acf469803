"""Which files each of the method's jobs reads. The rules use this, so it imports nothing heavy."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from stepalign.core.errors import InputError
from stepalign.features.catalogue import PLACES, store_path
from stepalign.inputs.recording import Recording
from stepalign.workflow.hand_masks import has_hands, trained_network
from stepalign.workflow.project import ALL_FOLDS, Project, Wildcards

MODEL = "results/trained/{dataset}/{fold}.safetensors"
ZERO_SHOT = "results/evidence/{dataset}/zero_shot/{recipe}.h5"


def stores_of(features: Iterable[str], dataset: str, video: str) -> dict[str, str]:
    """The embeddings are always among them, since their frames are the moments."""
    return {
        name: store_path(name, dataset, video) if name in PLACES else f"results/{name}/{dataset}/{video}.h5"
        for name in ("embeddings", *features)
        if name != "gaze"
    }


def store_inputs(features: Iterable[str], dataset: str, recordings: Iterable[Recording]) -> list[str]:
    videos = [each.id for each in recordings if not each.segments]
    return [path for video in videos for path in stores_of(features, dataset, video).values()]


def features_to_learn(project: Project, wildcards: Wildcards) -> list[str]:
    dataset, listed = wildcards["dataset"], project.config.trained.features
    lacking = {
        "gaze": not any(each.gaze for each in project.recordings(dataset)),
        "hand_cues": not has_hands(project.config, dataset),
    }
    if not (features := sorted(str(name) for name in set(listed) if not lacking.get(name))):
        raise InputError(f"trained.features: the data set {dataset} has nothing to make {' or '.join(listed)} from")
    return features


def fit_plan(project: Project, wildcards: Wildcards) -> dict[str, Any]:
    """Only the model of all folds leaves the project, so only it carries the hand network."""
    features = features_to_learn(project, wildcards)
    masked = has_hands(project.config, wildcards["dataset"]) and bool({"motion", "hand_cues"} & set(features))
    videos = any(not each.segments for each in project.training(wildcards))
    return {"features": features, "carries_hands": masked and videos and wildcards["fold"] == ALL_FOLDS}


def fit_inputs(project: Project, wildcards: Wildcards) -> dict[str, list[str]]:
    dataset, plan = wildcards["dataset"], fit_plan(project, wildcards)
    stores = store_inputs(plan["features"], dataset, project.training(wildcards))
    recipes = sorted({each.recipe_id for each in project.training(wildcards)})
    return {
        "zero_shot": [ZERO_SHOT.format(dataset=dataset, recipe=recipe) for recipe in recipes],
        "stores": stores,
        "models": ["results/models/embeddings.json"] if stores else [],
        "hands": trained_network(project.config, dataset) if plan["carries_hands"] else [],
    }


def folds_to_use(project: Project, wildcards: Wildcards) -> dict[str, str]:
    """The fold whose model predicts each recording. A labelled one that no fold leaves out has none."""
    dataset = wildcards["dataset"]
    if project.config.trained.model:
        return {}
    if not (labelled := project.training({"dataset": dataset, "fold": ALL_FOLDS})):
        raise InputError(
            "the method `trained` needs a sheet with labels, or a model from `stepalign train` "
            "(give it with --model, or as `trained.model` in the config)"
        )
    fold_of = project.fold_of(dataset)
    recordings = [each for each in project.selected(wildcards) if each.id in fold_of or each not in labelled]
    return {each.id: str(fold_of.get(each.id, ALL_FOLDS)) for each in recordings}


def features_of_model(project: Project, wildcards: Wildcards, model: Path) -> list[str]:
    """Refuses, before any video is decoded, a model that cannot serve these recordings."""
    from stepalign.evidence.trained.model_file import read_tree

    about, recordings = read_tree(model, arrays=False), project.selected(wildcards)
    if any(each.segments for each in recordings) and not about["segments"]:
        raise InputError(f"{model}: the model's labels had no actions with steps, so it cannot align segments tables")
    if all(each.segments for each in recordings):
        return []
    if not about["frames"]:
        raise InputError(f"{model}: the model has learnt from segments tables only, so it cannot align videos")
    features = about["frames"]["encoder"]["features"]
    if "hand_cues" in features and not has_hands(project.config, wildcards["dataset"]):
        raise InputError(
            f"{model}: the model uses hand cues. Set `hands.network` or the data set's `hand_masks`, "
            "or use `stepalign align --model`, which takes the hand network from the model"
        )
    return features


def evidence_inputs(project: Project, wildcards: Wildcards) -> dict[str, list[str]]:
    dataset, model = wildcards["dataset"], project.config.trained.model
    folds = sorted(set(folds_to_use(project, wildcards).values()))
    features = features_of_model(project, wildcards, model) if model else features_to_learn(project, wildcards)
    stores = store_inputs(features, dataset, project.selected(wildcards))
    return {
        "fitted": [MODEL.format(dataset=dataset, fold=fold) for fold in folds],
        "stores": stores,
        "models": ["results/models/embeddings.json"] if stores else [],
    }
