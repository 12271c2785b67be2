#!/bin/bash
# Unpacks a Debian package of packsat and uses it as a stranger would, away from the checkout.
set -euo pipefail
sources=$PWD
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
dpkg-deb --extract "$1" "$folder"
cd "$folder"
export PATH="$folder/usr/bin:$PATH" XDG_CACHE_HOME="$folder/cache"
export PKG_CONFIG_PATH="$folder/usr/lib/pkgconfig" LD_LIBRARY_PATH="$folder/usr/lib"

"$sources/corpus/generate.py" mlp --batch 8 --width 16 -o model.mlir
packsat opt model.mlir --profile bytes -o optimized.mlir
mlir-opt-22 optimized.mlir -o /dev/null
[[ $(packsat-egraph --version) == "packsat-egraph $(pkg-config --modversion packsat)" ]]
zgrep -q '^\.SS packsat opt' usr/share/man/man1/packsat.1.gz

# The example gives what the command does, and the library exports only its own names.
read -ra flags < <(pkg-config --cflags --libs packsat)
cc -std=c99 -Wall -Wextra -Werror "$sources/examples/optimize.c" "${flags[@]}" -o optimize
./optimize bytes <model.mlir | cmp - optimized.mlir
[[ $(nm -D --defined-only usr/lib/libpacksat.so | grep -vc ' packsat_') == 0 ]]

# shellcheck source=/dev/null
source usr/share/bash-completion/completions/packsat
COMP_WORDS=(packsat opt --prof) COMP_CWORD=2
export COMP_WORDS COMP_CWORD
_packsat packsat --prof
[[ ${COMPREPLY[*]} == --profile ]]
echo "The installed copy works."
