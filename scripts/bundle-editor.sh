#!/bin/sh
# Trunk's hook: bundles the editor beside the page, which imports it as ./editor.js.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

install_npm_packages
node_modules/.bin/esbuild assets/editor/editor.js --bundle --minify --format=esm \
    --log-level=warning --outfile="$TRUNK_STAGING_DIR/editor.js"
