"""Writing a table twice: as CSV, and as a page that the Snakemake report can show."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Template

from stepalign.core.csv_files import write_table
from stepalign.core.files import write_text

PAGE = Template(
    """<!doctype html>
<meta charset="utf-8">
<title>{{ title }}</title>
<style>
  table { border-collapse: collapse; font: 14px system-ui, sans-serif; font-variant-numeric: tabular-nums }
  th, td { border-bottom: 1px solid #ccc; padding: .35em .7em; text-align: left }
</style>
<table>
<tr>{% for name in header %}<th>{{ name }}</th>{% endfor %}</tr>
{% for row in rows %}<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>
{% endfor %}</table>
""",
    autoescape=True,
)


def write_sheet(rows: Sequence[Mapping[str, object]], table: Path | str, page: Path | str) -> None:
    header, cells = list(rows[0]) if rows else [], [[_shown(cell) for cell in row.values()] for row in rows]
    write_table(table, header, cells)
    write_text(page, PAGE.render(title=Path(table).stem, header=header, rows=cells))


def _shown(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.4f}"
    return "" if cell is None else cell
