# Functions for the other scripts, which run from the root of the checkout.

has() {
    command -v "$1" >/dev/null 2>&1
}

announce() {
    echo "Installing: $1" >&2
}

# missing WHAT ADVICE...
missing() {
    echo "Underpass needs $1." >&2
    shift
    printf '  %s\n' "$@" >&2
    exit 1
}

from_conda_forge() {
    has micromamba || return 1
    announce "$* from conda-forge"
    if [ -d "$UNDERPASS_TOOLS/conda/conda-meta" ]; then verb=install; else verb=create; fi
    micromamba $verb --yes --quiet --prefix "$UNDERPASS_TOOLS/conda" \
        --override-channels --channel conda-forge "$@" && hash -r
}

# npm rewrites the hidden lock file on every install, so its age tells whether one is due.
install_npm_packages() {
    if [ ! -f node_modules/.package-lock.json ] ||
        [ package-lock.json -nt node_modules/.package-lock.json ]; then
        announce "npm packages"
        npm ci
    fi
}
