"""Downloads that carry on where they stopped, and archives that unpack whole or not at all."""

import hashlib
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

import requests

from stepalign.core import progress
from stepalign.core.errors import InputError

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


def unpack(archive: Path, folder: Path, inside: str = "", checksum: str | None = None) -> None:
    """Make `folder` from a zip archive's folder `inside`. One top folder around everything is left out."""
    scratch = folder.with_name(f".unpacking-{folder.name}")
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as opened:
            names = [name for name in opened.namelist() if not name.startswith("__MACOSX")]
            tops = {name.split("/")[0] for name in names}
            is_wrapped = len(tops) == 1 and inside not in tops and all("/" in name for name in names)
            top = PurePosixPath(tops.pop() if is_wrapped else "")
            wanted = [name for name in names if PurePosixPath(name).is_relative_to(top / inside)]
            if not wanted or top.name == "..":
                raise InputError(f"the archive has no folder {inside or 'to unpack'}")
            opened.extractall(scratch, wanted)
        if checksum and (found := folder_checksum(scratch / top / inside)) != checksum:
            raise InputError(f"the files' checksum is {found}, not the expected {checksum}")
        (scratch / top / inside).rename(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"the archive is damaged ({error})") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def folder_checksum(folder: Path) -> str:
    """SHA-256 over the names and contents of the CSV files and recipes. Hosts rebuild archives, so their bytes vary."""
    digest = hashlib.sha256()
    for name, path in sorted((path.name, path) for path in [*folder.rglob("*.csv"), *folder.glob("recipes/*.txt")]):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
