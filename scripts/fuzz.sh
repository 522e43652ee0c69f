#!/bin/sh
# Runs each target in fuzz/ for $FUZZ_SECONDS, or only those named. Run it as `make fuzz`.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

has cargo-fuzz || cargo install --locked --root "$UNDERPASS_TOOLS" cargo-fuzz

cp fuzz/manifest.toml fuzz/Cargo.toml
# The targets get the lab's own versions of its dependencies, and its programs and lessons as seeds.
cp Cargo.lock fuzz/
mkdir -p fuzz/corpus/c fuzz/corpus/lesson
cp assets/examples/*.c tests/c/programs/*.c fuzz/corpus/c
for lesson in lessons/*/; do
    cp "$lesson/lesson.md" "fuzz/corpus/lesson/$(basename "$lesson")"
done

# The lab has no unsafe code of its own for a sanitizer to watch, and stable Rust has none to offer.
cargo fuzz build --dev --sanitizer none
for target in ${*:-$(cargo fuzz list)}; do
    cargo fuzz run --dev --sanitizer none "$target" -- \
        -max_total_time="${FUZZ_SECONDS:-90}" -timeout=20 -max_len=4096 -print_final_stats=1
done
