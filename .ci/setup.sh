# shellcheck shell=bash
# The start of every script here: strict mode, the repository's root, and ways to get tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CARGO_INCREMENTAL=0

print_step() { printf '\n== %s (%d s into %s)\n' "$1" "$SECONDS" "${0##*/}"; }

fail() {
    echo "error: $1" >&2
    exit 1
}

# Scripts run concurrently, but installers must not.
run_exclusively() { flock --close .ci/setup.sh "$@"; }

# Installs from Debian each PROGRAM, or PROGRAM:PACKAGE, that is not on PATH.
install_missing() {
    local tool missing=() sudo=()
    for tool; do
        command -v "${tool%%:*}" >/dev/null || missing+=("${tool##*:}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    run_exclusively "${sudo[@]}" apt-get update -qq
    run_exclusively "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

# Puts a Rust with a wasm32 standard library first on PATH. conda-forge's newest is older than the
# workspace's rust-version, so its cargo needs --ignore-rust-version.
use_wasm_toolchain() {
    local version=1.96 prefix
    prefix=$PWD/target/rust-$version
    if [[ ! -x $prefix/bin/cargo ]]; then
        command -v micromamba >/dev/null || fail "micromamba is needed, to install Rust $version"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
            "rust=$version" "rust-std-wasm32-unknown-unknown=$version"
    fi
    PATH=$prefix/bin:$PATH
    rustc --version
}
