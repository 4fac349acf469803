"""Where the workflow's own files are: inside the package when installed from a wheel, else in the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED = PACKAGE / "workflow" / "files"
HOME = PACKAGED if PACKAGED.is_dir() else PACKAGE.parents[1]
SCRIPTS = HOME / "workflow" / "scripts"
