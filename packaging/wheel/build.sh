#!/usr/bin/env bash
# build.sh BUILD OUT: packs a finished build as a wheel that needs no Debian package, into the
# folder OUT. The Python on PATH must have the `wheel_tools` of ./dev.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../..
plain=$(mktemp -d)
trap 'rm -rf "$plain"' EXIT

python3 -m pip wheel --no-deps --no-index --no-build-isolation --wheel-dir "$plain" \
    --config-settings "cmake.define.WITS_BUILD=$(realpath "$1")" \
    --config-settings cmake.define.WITS_PORTABLE=ON "$root"
auditwheel repair --wheel-dir "$2" "$plain"/*.whl
