"""What a run tells the `stepalign` command that started it: lines of JSON among Snakemake's output."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from stepalign.core.errors import InputError

LAUNCHED_IN = "STEPALIGN_LAUNCHED_IN"
"""Set to the project's folder in every process that the command starts."""
MARK = "stepalign-event "


def is_launched() -> bool:
    return LAUNCHED_IN in os.environ


def send(descriptor: int, **event: Any) -> None:
    os.write(descriptor, f"\n{MARK}{json.dumps(event)}\n".encode())


def receive(line: str) -> dict[str, Any] | None:
    return json.loads(line.removeprefix(MARK)) if line.startswith(MARK) else None


@contextmanager
def exit_on_input_error() -> Iterator[None]:
    """End the run with the message alone, where Snakemake would wrap it in a traceback."""
    try:
        yield
    except InputError as error:
        if is_launched():
            send(2, error=str(error), refusal=False)
        else:
            print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
