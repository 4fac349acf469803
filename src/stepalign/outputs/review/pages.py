"""Static pages that open from disk: an index, and one for each recording."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from stepalign.core.clock import clock
from stepalign.core.files import write_text
from stepalign.inputs.recording import Recording
from stepalign.outputs.results import Result
from stepalign.outputs.review import display
from stepalign.outputs.review.page_data import Review, page_data
from stepalign.video.playable import needs_preview
from stepalign.video.probe import probe

HERE = Path(__file__).parent


def page_name(recording: Recording) -> str:
    return f"video-{recording.id}.html"


def write_pages(
    results: list[Result], previews: Mapping[str, Path | str], dataset: str, method: str, index: Path
) -> None:
    """`previews` goes by recording id. Whatever else is in the index's folder, such as saved labels, is left alone."""
    folder = index.parent
    templates = Environment(
        loader=FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        page=page_name,
        clock=clock,
        colour=display.colour,
        length_of_time=display.length_of_time,
        named_steps=display.named_steps,
        paths_by_step=display.paths_by_step,
    )
    templates.globals.update(dataset=dataset, method=method)

    reviews = [Review.of(result) for result in results]
    recipes = defaultdict(list)
    for previous, review, following in zip([None, *reviews], reviews, [*reviews[1:], None], strict=False):
        recording, preview = review.recording, previews.get(review.recording.id)
        recipes[recording.recipe].append(review)
        page = templates.get_template("video.html").render(
            result=review,
            previous=previous,
            next=following,
            data=page_data(review, folder, Path(preview) if preview else None),
            lacks_preview=recording.video and not preview and needs_preview(probe(recording.video)),
        )
        write_text(folder / page_name(recording), page)
    for outdated in set(folder.glob("video-*.html")) - {folder / page_name(review.recording) for review in reviews}:
        outdated.unlink()
    for asset in (HERE / "static").iterdir():
        write_text(folder / asset.name, asset.read_text(encoding="utf-8"))
    write_text(index, templates.get_template("index.html").render(recipes=recipes))
