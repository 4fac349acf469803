"""Names that are fit for wildcards and file names."""

import hashlib
import re

CODE_VERSION = "recordings 1"

SAFE_ID = r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}"


def safe_id(name: str) -> str:
    """A name fit for a wildcard. Names that differ keep different ids."""
    if re.fullmatch(SAFE_ID, name):
        return name
    readable = "_".join(re.findall(r"[A-Za-z0-9]+", name))[:60]
    return f"{readable}-{hashlib.sha256(name.encode(errors='surrogateescape')).hexdigest()[:8]}".lstrip("-")
