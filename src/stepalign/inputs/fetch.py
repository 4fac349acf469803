"""Fetching the parts of a data set that its folder lacks. Nothing that is there is replaced."""

from contextlib import suppress

from stepalign.config.datasets import Dataset
from stepalign.config.downloads import Downloads
from stepalign.core.download import download
from stepalign.core.errors import InputError
from stepalign.inputs.archives import unpack
from stepalign.inputs.layouts.layout import Part
from stepalign.inputs.layouts.registry import LAYOUTS


def fetch(settings: Dataset, sources: Downloads) -> None:
    """One part's failure does not stop the others."""
    failures = []
    for part in LAYOUTS[settings.layout].lacking_parts(settings, sources):
        try:
            fetch_part(part)
        except InputError as error:
            failures.append(str(error))
    with suppress(OSError):
        settings.path.rmdir()  # an empty folder would pass for a data set in place
    if failures:
        advice = "Run the target again to carry on. Other addresses can be set under `downloads` in the config."
        raise InputError("\n".join([f"Some of {settings.path} could not be fetched:", *failures, advice]))


def fetch_part(part: Part) -> None:
    if part.inside is None:
        download(part.source.address, part.path)
    elif not part.path.exists():
        download(part.source.address, archive := part.path.with_name(f".{part.path.name}.zip"))
        try:
            unpack(archive, part.path, part.inside, part.source.checksum)
        except InputError as error:
            archive.unlink()
            raise InputError(f"{part.source.address}: {error}") from None
        archive.unlink()
