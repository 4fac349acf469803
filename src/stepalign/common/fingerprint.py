"""Digests of data. They follow content alone, never a file's name or date."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stepalign.common.files import cache_dir, write_text

CODE_VERSION = 1
REMEMBER_FROM_BYTES = 1 << 20


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def remembered(question: Any, answer: Callable[[], Any]) -> Any:
    """A JSON answer, worked out once for each question and kept in the user's cache."""
    memo = cache_dir() / "memos" / f"{digest(question)}.json"
    if not memo.exists() or not memo.stat().st_size:
        write_text(memo, json.dumps(answer()))
    return json.loads(memo.read_bytes())


def fingerprint(path: Path) -> str:
    """Of a file or a folder. A large file is read again only after the file system has seen it change."""
    if path.is_dir():
        names = (file.relative_to(path) for file in path.rglob("*") if file.is_file())
        shown = (name for name in names if not any(part.startswith(".") for part in name.parts))
        return digest({name.as_posix(): fingerprint(path / name) for name in shown})

    def read() -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:20]

    stat = path.stat()
    if stat.st_size < REMEMBER_FROM_BYTES:
        return read()
    # The change time catches a replacement that keeps the size and the date.
    return remembered([str(path.resolve()), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns], read)
