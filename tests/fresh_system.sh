#!/bin/bash
# Installs the committed sources in each way that the manual offers, in fresh Debian 12 systems, and uses the
# result as an ordinary user. Run it as root. Usage: fresh_system.sh FOLDER
set -euo pipefail
folder=$1

# Mounts and processes end with the namespace. Commands come from standard input.
inside() {
  local mounts='mount -t tmpfs shm /dev/shm && mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts'
  unshare --mount --pid --fork --mount-proc="$folder/$1/proc" chroot "$folder/$1" \
    env -i PATH=/usr/sbin:/usr/bin sh -c "$mounts"' && exec "$@"' - \
    runuser --login "$2" --command "set -ex; $(cat)" </dev/null
}

make_systems() {
  debootstrap --variant=minbase --include=sudo bookworm "$folder/builder" >/dev/null
  apt-config dump | grep -E '^Acquire::(http::|Check-)' >"$folder/builder/etc/apt/apt.conf.d/90host" || true
  echo "127.0.0.1 localhost $HOSTNAME" >"$folder/builder/etc/hosts"
  inside builder root <<'END'
useradd --create-home --shell /bin/bash user
echo 'user ALL=NOPASSWD: ALL' >/etc/sudoers.d/user
END
  cp -a "$folder/builder" "$folder/bare"
}

# The README's examples, with a cache that starts empty.
use() {
  corpus/generate.py mlp --batch 64 --width 256 --weights data -o "$folder/$1/srv/model.mlir"
  inside "$1" user <<END
rm -rf .cache
test "\$(command -v packsat)" = $2/bin/packsat
packsat opt /srv/model.mlir -o fast.mlir
packsat run /srv/model.mlir --time --compare fast.mlir
packsat explain /srv/model.mlir --html steps.html >/dev/null
packsat diff /srv/model.mlir
END
}

from_tarball() {
  make --silent dist BUILD="$folder/builder/srv"
  inside builder user <<'END'
tar -xf /srv/packsat-*.tar.gz && cd packsat-*
./bootstrap demo
./bootstrap test
make --silent deb && cp build/*.deb /tmp
sudo make --silent install
cp examples/optimize.c .. && cd .. && rm -r packsat-*
cc optimize.c $(pkg-config --cflags --libs packsat) -o optimize
END
  use builder /usr/local
  inside builder user <<<'./optimize bytes </srv/model.mlir >/dev/null'
}

from_clone() {
  git clone --quiet --bare --no-hardlinks . "$folder/builder/home/user/packsat.git"
  inside builder user <<'END'
sudo apt-get -qq install --no-install-recommends git >/dev/null
sudo chown -R user packsat.git
git clone --quiet "file://$HOME/packsat.git" && cd packsat
make --silent --jobs="$(nproc)" install PREFIX="$HOME/.local"
cd .. && rm -rf packsat packsat.git
END
  use builder /home/user/.local
}

# This system has nothing but what the package depends on.
from_package() {
  cp "$folder"/builder/tmp/*.deb "$folder/bare/srv"
  cp -r "$folder/builder/etc/apt/sources.list.d" "$folder/bare/etc/apt"
  inside bare root <<<'apt-get -qq update; apt-get -qq install --no-install-recommends /srv/*.deb >/dev/null'
  use bare /usr
}

rm -rf "$folder" && mkdir -p "$folder"
make_systems
from_tarball
from_clone
from_package
rm -rf "$folder"
echo "Every way of installing works."
