#!/bin/sh
# Usage: build.sh [PACKAGE OUTPUT_DIRECTORY [CARGO_OPTION]...]
# Builds a package of this workspace for wasm32, and writes it with its bindings to a directory.
# With no arguments, that is the page's engine, after which page/ can be served as it is.
set -eu
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- puzzlekit-web page/engine
package=$1
output_directory=${2:?PACKAGE needs an OUTPUT_DIRECTORY}
shift 2

cargo build "$@" --release --target wasm32-unknown-unknown --target-dir target --package "$package"
module=target/wasm32-unknown-unknown/release/$(echo "$package" | tr - _).wasm
cargo run "$@" --target-dir target --package bindings -- "$module" "$output_directory"
