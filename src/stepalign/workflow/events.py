"""What a job tells the `stepalign` command that started it: lines of JSON among Snakemake's output."""

import json
import os
from typing import Any

LAUNCHED_IN = "STEPALIGN_LAUNCHED_IN"
"""Set to the project's folder in every process that the command starts."""
MARK = "stepalign-event "


def is_launched() -> bool:
    return LAUNCHED_IN in os.environ


def send(descriptor: int, **event: Any) -> None:
    os.write(descriptor, f"\n{MARK}{json.dumps(event)}\n".encode())


def receive(line: str) -> dict[str, Any] | None:
    return json.loads(line.removeprefix(MARK)) if line.startswith(MARK) else None
