"""One fold of the baseline."""

from collections.abc import Mapping
from pathlib import Path

from stepalign.config.paper_networks import Bojanowski
from stepalign.core.spans import Span
from stepalign.paper.bojanowski.baseline import Features, align
from stepalign.paper.bojanowski.fold_file import write_fold
from stepalign.paper.parsing.steps import ParsedRecipes


def run_bojanowski(
    videos: Mapping[str, Features],
    recipe_of: Mapping[str, str],
    recipes: ParsedRecipes,
    labels: Mapping[str, list[Span]],
    settings: Bojanowski,
    path: Path | str,
) -> None:
    """`labels` are the training videos'. Writes the steps of the others."""
    root_verbs = {name: [step.root_verbs for step in recipes[recipe_of[name]]] for name in videos}
    chosen, steps = align(videos, root_verbs, labels, settings)
    write_fold(path, chosen, {name: spans for name, spans in steps.items() if name not in labels})
