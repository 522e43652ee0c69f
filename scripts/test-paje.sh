#!/bin/sh
# Has pj_dump, from pajeng, read the lab's Pajé traces. Run it as `make test-paje`.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

if ! has pj_dump && has apt-get && [ "$(id -u)" -eq 0 ]; then
    announce "pajeng"
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq
    apt-get install -qq --yes --no-install-recommends pajeng
fi

if has pj_dump; then
    exec cargo test --locked --test analysis pj_dump -- --ignored
fi
echo "Skipped: the test of Pajé traces needs pj_dump. Debian: sudo apt-get install pajeng" >&2
