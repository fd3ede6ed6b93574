#!/usr/bin/env bash
# Builds the Go rambler to OUTPUT. Needs go and protoc.
set -euo pipefail

if [[ $# -ne 1 ]]; then
  echo "usage: $0 OUTPUT" >&2
  exit 2
fi
output=$1
[[ $output == /* ]] || output=$PWD/$output
cd "$(dirname "${BASH_SOURCE[0]}")"
schemas=../../../schemas
export CGO_ENABLED=0 # All of it is pure Go, so no C compiler is needed.
# A cold build is mostly the standard library and protobuf, and is quicker unoptimised.
build() { go build -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' "$@"; }

# The plugin comes from the module in go.mod, so it always matches the runtime.
rm -rf generated
build -o generated/protoc-gen-go google.golang.org/protobuf/cmd/protoc-gen-go

mapfile -t for_clients < <(grep -l go_package "$schemas"/wits/*.proto)
protoc -I "$schemas" --plugin=generated/protoc-gen-go --go_out=generated "${for_clients[@]}"

build -o "$output" .
