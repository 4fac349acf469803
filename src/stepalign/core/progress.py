"""How far a long piece of work has come. Silent unless a job listens."""

from collections.abc import Callable

CODE_VERSION = "progress 1"

listeners: list[Callable[[float], None]] = []


def report(done: float, total: float) -> None:
    for listener in listeners:
        listener(min(done / total, 1.0) if total else 1.0)
