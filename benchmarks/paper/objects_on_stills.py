"""Top-1 and top-3 of the paper's object training on EGTEA stills, five folds by person.

The folder holds one frame for each of some actions, named VIDEO_STARTMS_ENDMS_NOUN.jpg. A still has no gaze point,
so it is used whole, as the paper does when gaze is lost.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np
from sklearn.model_selection import GroupKFold

from stepalign.config.paper_networks import Objects
from stepalign.networks.runtime import Runtime
from stepalign.networks.training import fit
from stepalign.networks.weights import fetch
from stepalign.paper.objects.network import classify
from stepalign.paper.objects.train import Examples, object_task


class Stills:
    def __init__(self, paths: list[Path]) -> None:
        images = [cv2.imread(str(path), cv2.IMREAD_COLOR_RGB) for path in paths]
        self.small, self.large = (
            np.stack([cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA) for image in images])
            for side in (224, 256)
        )

    def crops(self, rows: np.ndarray) -> np.ndarray:
        return self.small[rows]

    def training_crops(self, rows: np.ndarray) -> np.ndarray:
        return self.large[rows]


def people_in(folder: Path) -> list[Examples]:
    paths = defaultdict(list)
    for path in sorted(folder.glob("*.jpg")):
        paths[path.name.split("-")[0]].append(path)
    return [
        Examples(Stills(some), np.arange(len(some)), np.array([path.stem.split("_", 3)[3] for path in some]))
        for some in paths.values()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stills", type=Path)
    parser.add_argument("--model", default="timm/resnet50.a1_in1k")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--precision", default="bf16")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    runtime, settings = Runtime(arguments.device, arguments.precision, arguments.threads), Objects()
    people = people_in(arguments.stills)
    person_of_still = np.repeat(np.arange(len(people)), [len(person.rows) for person in people])

    hits = defaultdict(list)
    for split in GroupKFold(5).split(person_of_still, groups=person_of_still):
        training, testing = ([people[index] for index in np.unique(person_of_still[rows])] for rows in split)
        task, names = object_task(training, fetch(arguments.model).path, settings, runtime)
        model, history = fit(
            task,
            epochs=settings.max_epochs,
            seed=settings.seed,
            device=runtime.device,
            threads=runtime.threads,
            bfloat16=runtime.precision == "bf16",
        )
        waiting = sum(epoch.waiting_s for epoch in history) / sum(epoch.seconds for epoch in history)
        print(f"{len(history)} epochs of {history[-1].seconds:.2f} s, {waiting:.0%} waiting for data", flush=True)
        commonest = Counter(name for person in training for name in person.objects).most_common(3)
        for person in testing:
            ranked = np.argsort(-classify(model, [person.video.crops(person.rows)], runtime))[:, :3]
            hits[arguments.model].extend(np.array(names)[ranked] == person.objects[:, None])
            hits["the commonest objects"].extend([name for name, _ in commonest] == person.objects[:, None])

    print(f"{len(person_of_still)} stills of {len(people)} people")
    for name, right in hits.items():
        print(f"{name}: top-1 {np.mean(right, 0)[0]:.3f}, top-3 {np.any(right, 1).mean():.3f}")


if __name__ == "__main__":
    main()
