"""Fit the default weights of the `paper` method on the labels of EGTEA and BEOID, and score them.

    python benchmarks/paper/fit_defaults.py EGTEA_FOLDER BEOID_FOLDER [--config FILE]

Each folder needs only the authors' recipes and step labels, in steps/.
"""

import argparse
from functools import partial
from pathlib import Path

from stepalign.config.datasets import Dataset
from stepalign.config.load import load_config
from stepalign.inputs.dataset import list_recordings
from stepalign.inputs.load import labels_of, steps_of
from stepalign.networks.weights import fetch
from stepalign.outputs.scores.measures import mean, score_video
from stepalign.paper.parsing.model import stanza_weights
from stepalign.paper.parsing.recipe import parse_steps
from stepalign.paper.parsing.syntax import Parser
from stepalign.paper.similarity.assign import assign
from stepalign.paper.similarity.fit import Example, fit_weights
from stepalign.paper.similarity.source import Source
from stepalign.paper.similarity.stage import all_terms
from stepalign.paper.truth import given_segments

LAYOUTS = ("egtea", "beoid")


def main():
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for layout in LAYOUTS:
        arguments.add_argument(layout, type=Path)
    arguments.add_argument("--config", nargs=1, default=[])
    given = vars(arguments.parse_args())
    config = load_config(given["config"])

    datasets = [Dataset(path=given[layout], layout=layout) for layout in LAYOUTS]
    recordings = [each for dataset in datasets for each in list_recordings(dataset) if each.labels]
    parser = Parser(stanza_weights(config.models.stanza_dir).path)
    texts = {each.recipe_id: steps_of(each) for each in recordings}
    recipes = {name: parse_steps(steps, parser.trees(steps)) for name, steps in texts.items()}
    sources = {each.id: Source(each.name, each.recipe_id, partial(given_segments, each)) for each in recordings}
    terms = all_terms(sources, recipes, fetch(config.models.word_vectors), config.similarity.spread)
    truth = {each: labels_of(each) for each in recordings}
    examples = {each: Example.of(terms[each.id], truth[each]) for each in recordings}

    def fit_without(recipe):
        kept = [each for each in recordings if each.recipe_id != recipe]
        groups = [[examples[each] for each in kept if each.layout == layout] for layout in LAYOUTS]
        return fit_weights(groups, config.similarity)

    def report(title, weights_by_recipe):
        for layout in LAYOUTS:
            scores = mean(
                score_video(truth[each], assign(terms[each.id], weights_by_recipe[each.recipe_id]))
                for each in recordings
                if each.layout == layout
            )
            print(f"{title:24}{layout}", *(f" {name} {value:.3f}" for name, value in scores._asdict().items()))

    fitted = fit_without(None)
    print("fitted:", fitted)
    report("configured", dict.fromkeys(recipes, config.similarity))
    report("fitted on all recipes", dict.fromkeys(recipes, fitted))
    report("each recipe left out", {recipe: fit_without(recipe) for recipe in recipes})


if __name__ == "__main__":
    main()
