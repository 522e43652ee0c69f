#!/bin/sh
# Makes sure that the tests have Firefox and its driver. Run it as `make firefox`.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

{ has geckodriver && has firefox; } || from_conda_forge firefox geckodriver ||
    missing "Firefox and geckodriver for the browser tests" \
        "Put both on PATH, or install micromamba, and they will come from conda-forge."
