"""The entry point."""

import importlib
import importlib.util
import sys

import typer

from stepalign.common.errors import InputError

app = typer.Typer(
    help="Find when each written step happens in a first-person video.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name in ("align", "init", "run", "train", "search", "export", "parse"):
    if importlib.util.find_spec(f"stepalign.cli.{name}"):
        app.command()(getattr(importlib.import_module(f"stepalign.cli.{name}"), name))


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]  # steps may be in any script
    try:
        app()
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'stepalign'}: {error.strerror or error}")
