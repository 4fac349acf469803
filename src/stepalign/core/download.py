"""Downloads that carry on where they stopped."""

import hashlib
from pathlib import Path

import requests

from stepalign.core import progress
from stepalign.core.errors import InputError

CODE_VERSION = "weights 1"

TIMEOUT_S = 60
CHUNK_BYTES = 1 << 16
MAX_FRUITLESS_TRIES = 3


def download(address: str, path: Path) -> None:
    """The file gets its name once it is complete. A broken connection is tried again while that brings more."""
    # Named after the address, so that a part of one file is never continued from another.
    part = path.with_name(f".{hashlib.sha256(address.encode()).hexdigest()[:16]}.part")
    fruitless, longest = 0, 0
    while not path.exists():
        try:
            _continue(address, part)
            part.replace(path)
            part.with_suffix(".version").unlink()
        except (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError) as error:
            fruitless, longest = (0, _size(part)) if _size(part) > longest else (fruitless + 1, longest)
            if fruitless == MAX_FRUITLESS_TRIES:
                raise InputError(f"{address}: the connection failed ({type(error).__name__})") from None
        except requests.RequestException as error:
            raise InputError(f"{address}: {error}") from None


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0


def _continue(address: str, part: Path) -> None:
    version = part.with_suffix(".version")
    headers = {"Accept-Encoding": "identity"}
    if _size(part) and version.exists() and version.read_text():
        # The last byte is asked for again, since a range past the end is an error. A changed file comes whole.
        headers |= {"Range": f"bytes={_size(part) - 1}-", "If-Range": version.read_text()}
    with requests.get(address, headers=headers, stream=True, timeout=TIMEOUT_S) as response:
        if not response.ok:
            raise InputError(f"{address}: the server answered {response.status_code} {response.reason}")
        if response.headers.get("Content-Type", "").startswith("text/html"):
            raise InputError(f"{address}: the server sent a web page, not the file; the link may have expired")
        start = _size(part) - 1 if response.status_code == requests.codes.partial_content else 0
        total = start + int(response.headers.get("Content-Length", 0))
        part.parent.mkdir(parents=True, exist_ok=True)
        with part.open("ab") as file:
            file.truncate(start)
            version.write_text(response.headers.get("ETag") or response.headers.get("Last-Modified", ""))
            for chunk in response.iter_content(CHUNK_BYTES):
                start += file.write(chunk)
                if total:
                    progress.report(start, total)
