#!/usr/bin/env bash
# Jobs must run the very code that their keys were taken from, so the package is linked rather than installed again.
# The Snakefile sets these three variables.
set -euo pipefail
python=$CONDA_PREFIX/bin/python
"$python" -m pip install --constraint "$STEPALIGN_CONSTRAINTS" --requirement <(echo "$STEPALIGN_REQUIREMENTS")
ln -s "$STEPALIGN_PACKAGE" "$("$python" -c 'import site; print(site.getsitepackages()[0])')/stepalign"
