"""Times each command on generated encoders of three depths, to show what grows faster than its input."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROFILE = ROOT / "tests/lit/tune/Inputs/format-1.json"
SHAPE = ["--width", "128", "--heads", "2", "--sequence", "32"]
# Later commands read what earlier ones wrote.
COMMANDS = {
    "opt --profile bytes": "opt model.mlir --profile bytes --db bytes.db -o bytes.mlir",
    "opt": "opt model.mlir --profile {profile} --db graphs.db -o fast.mlir",
    "opt, again": "opt model.mlir --profile {profile} --db graphs.db -o fast.mlir",
    "prove": "prove model.mlir bytes.mlir",
    "explain --html": "explain model.mlir --profile {profile} --db explain.db --html steps.html",
    "diff --no-greedy": "diff model.mlir --profile bytes --no-greedy",
    "run": "run fast.mlir",
    "compile": "compile fast.mlir -o model.c",
    "db check": "db check --db graphs.db",
}


def measure(command: list[str], folder: Path) -> str:
    start = time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    figures = f"{time.perf_counter() - start:.2f} s, {usage.ru_maxrss // 1024} MB"
    return f"{figures}, exit status {process.returncode}" if process.returncode else figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packsat", type=Path, default=ROOT / "build/packsat")
    parser.add_argument("--layers", type=int, nargs="+", default=[1, 80, 800])
    options = parser.parse_args()
    cells: dict[str, list[str]] = {name: [] for name in COMMANDS}
    for layers in options.layers:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            generator = [sys.executable, str(ROOT / "corpus/generate.py"), "encoder", "--layers", str(layers)]
            subprocess.run([*generator, *SHAPE, "-o", str(folder / "model.mlir")], check=True)
            for name, line in COMMANDS.items():
                words = [word.format(profile=PROFILE) for word in line.split()]
                cells[name].append(measure([str(options.packsat.resolve()), *words], folder))
    print("| Command |", " | ".join(f"{layers} layers" for layers in options.layers), "|")
    print("|---" * (len(options.layers) + 1) + "|")
    for name, row in cells.items():
        print(f"| `{name}` |", " | ".join(row), "|")


if __name__ == "__main__":
    main()
