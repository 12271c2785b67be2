"""Command tests. Run one with `make lit LIT_ARGS=--filter=NAME`."""

import os
import shlex
import shutil
from pathlib import Path

import lit.formats

build = Path(lit_config.params["build"]).resolve()
mlir = Path(lit_config.params["mlir"])
root = Path(__file__).resolve().parents[2]

config.name = "packsat"
config.suffixes = [".mlir", ".egg", ".test"]
config.excludes = ["Inputs"]
config.test_exec_root = str(build / "tests/lit")
# Each test starts with an empty cache of its own.
config.test_format = lit.formats.ShTest(
    execute_external=True, preamble_commands=['export XDG_CACHE_HOME="%t.cache" && rm -rf "%t.cache"']
)
config.environment["PATH"] = os.pathsep.join([str(build), str(mlir / "bin"), os.environ["PATH"]])
config.substitutions += [("%{root}", shlex.quote(str(root))), ("%{python}", lit_config.params["python"])]
config.substitutions += [("%{build}", shlex.quote(str(build)))]
if all(map(shutil.which, ["/usr/sbin/sshd", "ssh", "rsync", "parallel"])):
    config.available_features.add("sshd")
if shutil.which("chromium"):
    config.available_features.add("chromium")
