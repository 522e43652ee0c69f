#!/bin/sh
# Installs what building the site needs into $UNDERPASS_TOOLS. Run it as `make tools`,
# which puts that folder on PATH.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

TARGET=wasm32-unknown-unknown
CONDA_RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
OLDEST_NODE=20
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' Cargo.lock)

rust_is_recent() {
    has cargo && minor=$(rustc --version 2>/dev/null | cut -d. -f2) &&
        [ "${minor:-0}" -ge "$(echo "$oldest_rust" | cut -d. -f2)" ]
}

rust_has_target() {
    [ -d "$(rustc --print target-libdir --target $TARGET)" ]
}

rust_has_linters() {
    cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1
}

from_rustup() {
    has rustup && announce "rustup $*" && rustup "$@"
}

from_crates_io() {
    announce "$1, which takes a few minutes to compile"
    cargo install --locked --root "$UNDERPASS_TOOLS" "$1" && hash -r
}

from_npm() {
    announce "$1 from npm"
    npm install --global --prefix "$UNDERPASS_TOOLS" "$1"
}

has npm && [ "$(node -p 'parseInt(process.versions.node)')" -ge $OLDEST_NODE ] ||
    missing "Node.js $OLDEST_NODE or later, with npm" "Install it from https://nodejs.org."

has cc ||
    missing "a C compiler and linker" \
        "Debian, Ubuntu: sudo apt-get install build-essential" \
        "macOS: xcode-select --install"

{
    rust_is_recent &&
        { rust_has_target || from_rustup target add $TARGET; } &&
        { rust_has_linters || from_rustup component add rustfmt clippy; }
} ||
    from_conda_forge rust=$CONDA_RUST rust-std-$TARGET=$CONDA_RUST ||
    missing "Rust $oldest_rust or later, with rustfmt, clippy and the $TARGET target" \
        "Install rustup from https://rustup.rs, then run: rustup update stable" \
        "Or install micromamba, and Rust will come from conda-forge."

has trunk || from_conda_forge trunk=$TRUNK || from_crates_io trunk@$TRUNK ||
    missing "Trunk" "Run: cargo install --locked trunk@$TRUNK"

has wasm-opt || from_conda_forge binaryen=$BINARYEN || from_npm binaryen@$BINARYEN ||
    missing "wasm-opt" "Install Binaryen $BINARYEN or later."

# The command and the crate share a private format, so their versions must be equal.
[ "$(wasm-bindgen --version 2>/dev/null | cut -d' ' -f2)" = "$bindgen" ] ||
    from_crates_io "wasm-bindgen-cli@$bindgen" ||
    missing "wasm-bindgen $bindgen" "Run: cargo install --locked wasm-bindgen-cli@$bindgen"

install_npm_packages
