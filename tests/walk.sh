#!/bin/bash
# Runs the `sh` blocks of a page of the manual, in a scratch folder that sees corpus/.
set -euo pipefail
commands=$(awk '/^```/ { inside = $0 == "```sh"; next } inside' "$1")
[[ -n $commands ]]
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ln -s "$PWD/corpus" "$scratch/corpus"
cd "$scratch"
bash -euxo pipefail -c "$commands"
