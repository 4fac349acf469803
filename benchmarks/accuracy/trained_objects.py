"""How well `trained` recognises the objects in EGTEA's stills, with five folds by person.

    python -m benchmarks.accuracy.trained_objects

A video's stills are taken in order, as its frames are, so each is also seen beside its neighbours.
"""

import argparse
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from benchmarks.accuracy import reels
from benchmarks.accuracy.material import Material, parse_arguments
from benchmarks.accuracy.measure import table
from benchmarks.accuracy.trained_folds import embedder, folds_by_person, shown_objects
from stepalign.config.general import Models
from stepalign.core.files import atomic
from stepalign.core.fingerprint import digest
from stepalign.core.streams import batched
from stepalign.core.vectors import unit
from stepalign.evidence.table import weight_of
from stepalign.evidence.trained.fit import LabelledRecording, fit_recogniser
from stepalign.evidence.trained.moments import Moments
from stepalign.features.close_ups import close_up
from stepalign.networks.encoders.images import load_image_encoder
from stepalign.networks.runtime import quickest
from stepalign.networks.weights import fetch

DRAWS = 5
"""Of the people into folds."""
VIEWS = {
    "embeddings": lambda image, side: cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA),
    "close_ups": lambda image, side: close_up(image, np.full(2, np.nan), side),
}


def embed_stills(material: Material, stills: list[reels.Still], view: str) -> np.ndarray:
    weights, runtime = fetch(Models().embeddings), quickest(threads=material.threads)
    kept = material.work / f"stills-{digest([str(weights), str(runtime), view, len(stills)])}.npy"
    if not kept.exists():
        encode, pool, side = load_image_encoder(weights, runtime)
        images = (VIEWS[view](cv2.imread(str(still.path), cv2.IMREAD_COLOR_RGB), side) for still in stills)
        unbiased = (np.pad(encode(np.stack(batch)), [(0, 0), (0, 0), (0, 1)]) for batch in batched(images, 4))
        with atomic(kept) as partial_file:
            np.save(partial_file, unit(np.vstack([pool(tokens)[:, 0] for tokens in unbiased])))
    return np.load(kept)


def recordings_of(
    material: Material, by_video: dict[str, list[reels.Still]], vectors: dict[str, np.ndarray]
) -> dict[str, LabelledRecording]:
    recordings, first, recipes = {}, 0, {case.recipe: case.steps for case in material.egtea}
    for video, stills in by_video.items():
        actions = shown_objects(stills)
        start_s, end_s = np.array([(action.start_s, action.end_s) for action in actions]).T
        features = {view: each[first : first + len(stills)] for view, each in vectors.items()}
        moments = Moments(start_s, end_s, weight_of(end_s - start_s), features)
        recordings[video] = LabelledRecording(recipes[video.split("-")[-1]], [], actions, partial(replace, moments))
        first += len(stills)
    return recordings


def accuracy(material: Material, recordings: dict[str, LabelledRecording], seed: int) -> list[float]:
    """Top-1 and top-3."""
    fold_of, hits = folds_by_person(set(recordings), seed), []
    for fold in set(fold_of.values()):
        training = [recording for video, recording in recordings.items() if fold_of[video] != fold]
        seen = [recording.frames().features for recording in training]
        means = {view: np.vstack([each[view] for each in seen]).mean(axis=0) for view in seen[0]}
        recogniser = fit_recogniser(training, means, embedder(material), np.random.default_rng(0))
        for recording in (recording for video, recording in recordings.items() if fold_of[video] == fold):
            ranked = np.array(recogniser.names)[
                np.argsort(-recogniser.scores(recording.frames(), recording.steps))[:, :3]
            ]
            hits += list(ranked == np.array([action.objects for action in recording.actions]))
    return [float(np.mean(np.array(hits)[:, :top].any(axis=1))) for top in (1, 3)]


def main() -> None:
    material, _ = parse_arguments(argparse.ArgumentParser(description=__doc__))
    folder = material.data / "egtea" / "stills"
    videos = sorted({path.name.split("_")[0] for path in folder.glob("*.jpg")})
    by_video = {video: reels.stills_of(folder, video) for video in videos}
    stills = [still for each in by_video.values() for still in each]
    vectors = {view: embed_stills(material, stills, view) for view in VIEWS}
    rows = []
    for views in (["embeddings"], ["embeddings", "close_ups"]):
        recordings = recordings_of(material, by_video, {view: vectors[view] for view in views})
        draws = np.transpose([accuracy(material, recordings, seed) for seed in range(DRAWS)])
        rows.append([", ".join(views), *(f"{top.mean():.3f} ({top.min():.3f} to {top.max():.3f})" for top in draws)])
    table([f"features, on {len(stills)} stills", "top-1", "top-3"], rows)


if __name__ == "__main__":
    main()
