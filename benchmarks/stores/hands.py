"""Hand IoU on sequences left out of training.

python benchmarks/stores/hands.py FOLDER, where FOLDER holds Images/ and Masks/ named SEQUENCE_FRAME.
"""

import argparse
import os
import tempfile
from pathlib import Path

import cv2
import numpy as np

from stepalign.config.stores import HandNetworkSettings, Models
from stepalign.features.hand_masks.examples import find_pairs, read_pair
from stepalign.features.hand_masks.extract import load_segmenter
from stepalign.features.hand_masks.train import train_hand_network
from stepalign.networks.runtime import Runtime, quickest
from stepalign.networks.weights import Weights, fetch

FOLDS = 5


def split(pairs, fold):
    """Every fifth sequence, in order of name, is left out."""
    sequences = [image.stem.rpartition("_")[0] for image, _ in pairs]
    left_out = set(sorted(set(sequences))[fold::FOLDS])
    return [
        [pair for pair, sequence in zip(pairs, sequences, strict=True) if (sequence in left_out) == testing]
        for testing in (False, True)
    ]


def overlap(network, pairs, runtime):
    """Pixels in the intersection and in the union, at the size of the true masks."""
    segment, size = load_segmenter(Weights.local(network), runtime)
    counts = np.zeros(2)
    for pair in pairs:
        image, truth = read_pair(*pair)
        (mask,) = segment(cv2.resize(image, size, interpolation=cv2.INTER_AREA)[None])
        found = cv2.resize(mask * np.uint8(255), truth.shape[::-1]) > 127
        counts += (found & truth).sum(), (found | truth).sum()
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--folds", type=int, nargs="+", default=range(FOLDS))
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--encoder", default=Models().hand_encoder)
    parser.add_argument("--settings", default="{}", help="JSON laid over the `hand_network` settings")
    arguments = parser.parse_args()
    settings = HandNetworkSettings.model_validate_json(arguments.settings)
    fastest = quickest()
    runtime = Runtime(fastest.device, fastest.precision, arguments.cores)
    total = np.zeros(2)
    for fold in arguments.folds:
        training, testing = split(find_pairs(arguments.folder / "Images", arguments.folder / "Masks"), fold)
        with tempfile.TemporaryDirectory() as work:
            network = Path(work) / "hands.safetensors"
            train_hand_network(training, fetch(arguments.encoder).path, network, settings, runtime)
            counts = overlap(network, testing, runtime)
        total += counts
        print(f"fold {fold}: IoU {counts[0] / counts[1]:.3f} on {len(testing)} images", flush=True)
    print(f"all: IoU {total[0] / total[1]:.3f} ({runtime.device}, {runtime})")


if __name__ == "__main__":
    main()
