"""Where the workflow's own files are: inside the package when installed from a wheel, else in the checkout."""

from pathlib import Path

PACKAGED = Path(__file__).parent / "files"
HOME = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[3]
SCRIPTS = HOME / "workflow" / "scripts"
