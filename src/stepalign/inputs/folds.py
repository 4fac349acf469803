"""Cross-validation folds."""

from collections.abc import Iterable

from stepalign.config.general import Folds
from stepalign.core.errors import InputError
from stepalign.core.fingerprint import digest
from stepalign.inputs.recording import Recording


def assign_folds(recordings: Iterable[Recording], settings: Folds) -> dict[str, int]:
    """The fold, from 0, that leaves out each labelled recording. Empty when there are too few to leave any out."""
    by_person = settings.by == "person"
    groups = {}
    for recording in recordings:
        if recording.labels or recording.actions:
            if by_person and not recording.person:
                raise InputError(f"{recording.name}: folds are by person, but the sheet names none for this video")
            # Videos are dealt out recipe by recipe, so that each fold gets its share of every recipe.
            spread, unit = ("", recording.person) if by_person else (recording.recipe_id, recording.id)
            groups[recording.id] = (spread, digest([settings.seed, unit]))
    dealt = {group: place % settings.count for place, group in enumerate(sorted(set(groups.values())))}
    return {name: dealt[group] for name, group in groups.items()} if len(dealt) > 1 else {}
