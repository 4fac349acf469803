"""Zip archives that unpack whole or not at all."""

import hashlib
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from stepalign.core.errors import InputError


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
