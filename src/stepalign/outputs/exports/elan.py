"""ELAN annotation files: a result to correct there, and the corrected file as labels."""

import hashlib
import mimetypes
import os
import re
from pathlib import Path

import pympi
from pympi.Elan import to_string

from stepalign.core.errors import InputError
from stepalign.core.files import write_text
from stepalign.core.spans import Span

TIER, VERDICTS_TIER = "steps", "verdicts"
STEP_NUMBER = re.compile(r"\s*(?:step\s*)?(-1|[0-9]{1,6})\s*(?:$|[.):](?![0-9]))", re.IGNORECASE)
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_labels(path: Path) -> list[Span]:
    """The annotations of the tier `steps`, or of the only tier in use. Each starts with its step's number."""
    try:
        document = pympi.Eaf(path, suppress_version_warning=True)
        tiers = {name: document.get_annotation_data_for_tier(name) for name in document.get_tier_names()}
        # After synchronising media in ELAN, annotation times count from this point of the first file.
        origin_ms = int(document.media_descriptors[0].get("TIME_ORIGIN", 0)) if document.media_descriptors else 0
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except Exception as error:  # pympi raises Exception itself
        raise InputError(f"{path}: not an ELAN annotation file, or a damaged one") from error

    spans = []
    for start_ms, end_ms, value, *_ in tiers[_step_tier(path, tiers)]:
        if start_ms is None or end_ms is None or not 0 <= start_ms < end_ms:
            raise InputError(f"{path}: the annotation {value!r} needs a start and a later end")
        number = STEP_NUMBER.match(value)
        if not number:
            raise InputError(
                f"{path}: the annotation {value!r} at {start_ms / 1000:g} s does not start with a step number; "
                "write it as '3' or '3. Pour the milk', with 0 for background"
            )
        spans.append(Span((start_ms + origin_ms) / 1000, (end_ms + origin_ms) / 1000, int(number[1])))
    return sorted(spans)


def _step_tier(path: Path, tiers: dict[str, list]) -> str:
    named = [name for name in tiers if name.strip().lower() in (TIER, "step")]
    candidates = named or [name for name, annotations in tiers.items() if annotations and name != VERDICTS_TIER]
    if len(candidates) != 1:
        raise InputError(f"{path}: exactly one tier must be named {TIER!r}; found {', '.join(tiers) or 'no tier'}")
    return candidates[0]


def write_elan(path: Path, steps: list[str], verdicts: list[str], spans: list[Span], video: Path | None) -> None:
    """The recipe is the first tier's controlled vocabulary, so that ELAN offers the steps in a menu."""
    values = [NOT_XML.sub(" ", f"{number}. {text}") for number, text in enumerate(steps, 1)]
    document = pympi.Eaf(author="stepalign")
    document.adocument["DATE"] = "1970-01-01T00:00:00Z"  # the same result gives the same bytes
    document.remove_tier("default")
    document.add_language("und", "http://cdb.iso.org/lg/CDB-00130975-001", "undetermined (und)")
    document.add_controlled_vocabulary(TIER)
    for number, value in enumerate(values, 1):
        document.add_cv_entry(TIER, f"step{number}", [(value, "und", None)])
    document.add_linguistic_type(TIER)
    document.linguistic_types[TIER]["CONTROLLED_VOCABULARY_REF"] = TIER
    document.add_tier(TIER, TIER)
    document.add_tier(VERDICTS_TIER)
    if video:
        # ELAN's addresses are plain paths, not percent-encoded.
        absolute, relative = f"file://{video.resolve()}", os.path.relpath(video.resolve(), path.parent.resolve())
        kind = mimetypes.guess_type(video)[0] or "video/*"
        document.add_linked_file(NOT_XML.sub(" ", absolute), NOT_XML.sub(" ", relative), kind)
    for span in spans:
        start_ms, end_ms = round(span.start_s * 1000), round(span.end_s * 1000)
        if start_ms < end_ms:
            document.add_annotation(TIER, start_ms, end_ms, values[span.step - 1])
            document.add_annotation(VERDICTS_TIER, start_ms, end_ms, verdicts[span.step - 1])
    document.properties = [("lastUsedAnnotationId", document.maxaid)]
    body = '<?xml version="1.0" encoding="UTF-8"?>\n' + to_string(document)
    write_text(path, body + _seal(body.encode()))


def is_untouched(path: Path) -> bool:
    """Whether the file is still as `write_elan` left it. People save their corrections in place."""
    body, mark, rest = path.read_bytes().rpartition(b"<!--")
    return mark + rest == _seal(body).encode()


def _seal(body: bytes) -> str:
    return f"<!-- as exported: {hashlib.sha256(body).hexdigest()} -->\n"
