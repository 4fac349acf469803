"""Stanza's English model: the folder that the config names, or Stanza's own, downloaded once."""

from pathlib import Path

from stepalign.core.files import build_once, cache_dir
from stepalign.core.fingerprint import fingerprint
from stepalign.networks.names import STANZA
from stepalign.networks.weights import Weights, unavailable

PROCESSORS = "tokenize,mwt,pos,lemma,depparse"


def stanza_weights(stanza_dir: Path | None) -> Weights:
    """Uses no network when the model is on disk."""
    if stanza_dir:
        return Weights.local(stanza_dir)
    folder = build_once(cache_dir() / STANZA, _download)
    return Weights(STANZA, folder, fingerprint(folder))


def _download(folder: Path) -> None:
    """Stanza checks each file's MD5, so that a second try keeps what the first finished."""
    import stanza

    partial = folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    try:
        stanza.download("en", model_dir=str(partial), processors=PROCESSORS, logging_level="WARNING")
    except Exception as error:  # Stanza passes on the errors of several libraries
        raise unavailable("Stanza's English model (models.stanza_dir)", error) from None
    partial.rename(folder)
