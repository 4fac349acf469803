"""What the features that decode every frame add to `trained` on real video, through `stepalign.train`.

    python -m benchmarks.accuracy.trained_features

Each video is predicted by the fold that leaves it out. GTEA's four have a recipe each, so what carries over there is
what their labelled actions teach. The hand network learns from the example's masks.
"""

import argparse
import shutil
from pathlib import Path

import stepalign
from benchmarks.accuracy.material import EXAMPLE, parse_arguments
from benchmarks.accuracy.measure import table
from stepalign.core.csv_files import write_table

LABELS = {"hand_wash": "real/*/hand_wash/*.labels.csv", "GTEA": "real/first_person/*/*.actions.csv"}
FEATURES = (["embeddings"], ["embeddings", "motion"], ["embeddings", "hand_cues"])


def main() -> None:
    material, _ = parse_arguments(argparse.ArgumentParser(description=__doc__))
    out = material.work / "trained_features"
    sheet = out / "sheet.csv"
    out.mkdir(parents=True, exist_ok=True)

    def recipe_of(task: Path) -> Path:
        """A sheet's recipes need names of their own."""
        return shutil.copyfile(task / "recipe.txt", out / f"{task.name}.txt")

    def f1(pattern: str, features: list[str]) -> float:
        labels = sorted(material.data.resolve().glob(pattern))
        rows = ([each.with_suffix("").with_suffix(".mp4"), recipe_of(each.parent), each] for each in labels)
        write_table(sheet, ["video", "recipe", "labels"], rows)
        datasets = {"own": {"path": sheet, "hand_masks": EXAMPLE.with_name("hands")}}
        config = {"datasets": datasets, "trained": {"features": features}, "folds": {"count": 2}}
        return stepalign.train(sheet, out, config=config, cores=material.threads, quiet=True).f1["trained"]

    rows = ([name, *(f1(pattern, features) for features in FEATURES)] for name, pattern in LABELS.items())
    table(["F1", *map(", ".join, FEATURES)], rows, digits=3)


if __name__ == "__main__":
    main()
