"""Fetching the parts of a paper data set that its folder lacks. Nothing that is there is replaced."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from stepalign.config.datasets import Dataset
from stepalign.config.downloads import Downloads, Source
from stepalign.core.download import download, unpack
from stepalign.core.errors import InputError
from stepalign.inputs.catalog import hand_masks
from stepalign.inputs.folders import videos_by_stem, walk
from stepalign.inputs.layouts import egtea


def fetch(settings: Dataset, sources: Downloads) -> None:
    """One part's failure does not stop the others."""
    failures = []
    for fetch_part in (_egtea_parts if settings.layout == "egtea" else _beoid_parts)(settings, sources):
        try:
            fetch_part()
        except InputError as error:
            failures.append(str(error))
    with suppress(OSError):
        settings.path.rmdir()  # an empty folder would pass for a data set in place
    if failures:
        advice = "Run the target again to carry on. Other addresses can be set under `downloads` in the config."
        raise InputError("\n".join([f"Some of {settings.path} could not be fetched:", *failures, advice]))


def _egtea_parts(settings: Dataset, sources: Downloads) -> Iterator[Callable[[], None]]:
    folder, files = settings.path, walk(settings.path)
    yield partial(_archive, sources.egtea_steps, folder / "steps", "data/EDGTEA")
    if not egtea.action_file(files):
        yield partial(_archive, sources.egtea_actions, folder / "action_annotation")
    if not egtea.gaze_files(files):
        yield partial(_archive, sources.egtea_gaze, folder / "gaze_data")
    if not settings.hand_masks and not hand_masks(settings):
        yield partial(_archive, sources.egtea_hands, folder / "hand14k")
    links, present = folder / "video_links.txt", videos_by_stem(files)
    if sum(bool(egtea.VIDEO_NAME.fullmatch(name)) for name in present) < egtea.VIDEO_COUNT:
        yield partial(download, sources.egtea_videos.address, links)
    for address in links.read_text(encoding="utf-8").split() if links.exists() else []:
        name = Path(urlsplit(address).path).stem
        if egtea.VIDEO_NAME.fullmatch(name) and name not in present:
            yield partial(download, _direct(address), folder / "videos" / f"{name}.mp4")


def _beoid_parts(settings: Dataset, sources: Downloads) -> Iterator[Callable[[], None]]:
    folder, files = settings.path, walk(settings.path)
    yield partial(_archive, sources.beoid_steps, folder / "steps", "data/Bristol")
    if not any(path.parent.name == "Annotations" for path in files):
        yield partial(_archive, sources.beoid_actions, folder / "Annotations", "Annotations")
    if not videos_by_stem(files):
        yield partial(_archive, sources.beoid_videos, folder / "recordings")


def _archive(source: Source, folder: Path, inside: str = "") -> None:
    if folder.exists():
        return
    archive = folder.with_name(f".{folder.name}.zip")
    download(source.address, archive)
    try:
        unpack(archive, folder, inside, source.checksum)
    except InputError as error:
        archive.unlink()
        raise InputError(f"{source.address}: {error}") from None
    archive.unlink()


def _direct(address: str) -> str:
    """Dropbox sends the file, not a page about it, when the query has dl=1."""
    parts = urlsplit(address)
    query = [pair for pair in parts.query.split("&") if pair and not pair.startswith("dl=")]
    return parts._replace(query="&".join([*query, "dl=1"])).geturl()
