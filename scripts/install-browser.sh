#!/bin/sh
# Makes sure that the tests have Chromium and its driver.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

has_both() {
    has chromedriver &&
        { has "${CHROMIUM:-chromium}" || has chromium-browser || has google-chrome; }
}

if ! has_both && has apt-get && [ "$(id -u)" -eq 0 ]; then
    announce "Chromium and its driver"
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq && apt-get install -qq --yes chromium chromium-driver || true
fi

has_both ||
    missing "Chromium and its driver for the browser tests" \
        "Debian: sudo apt-get install chromium chromium-driver" \
        "Fedora: sudo dnf install chromium chromedriver" \
        "Elsewhere: put chromedriver on PATH, and set CHROMIUM to the path of Chromium or Chrome."
