"""The file of one fold's proposals."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from stepalign.core.csv_files import read_rows, write_table
from stepalign.core.spans import Span

COLUMNS = ("video", "start_s", "end_s", "confidence")


def write_proposals(path: Path | str, proposals: Mapping[str, Sequence[Span]]) -> None:
    rows = [
        (video, round(span.start_s, 6), round(span.end_s, 6), round(span.confidence, 4))
        for video, spans in proposals.items()
        for span in spans
    ]
    write_table(path, COLUMNS, rows)


def read_proposals(path: Path | str) -> dict[str, list[Span]]:
    """By recording id. A video with no proposal is absent."""
    proposals: dict[str, list[Span]] = {}
    for row in read_rows(path):
        span = Span(float(row["start_s"]), float(row["end_s"]), confidence=float(row["confidence"]))
        proposals.setdefault(row["video"], []).append(span)
    return proposals
