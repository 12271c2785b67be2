"""Times each command on generated encoders and on given models, to show what grows faster than its input."""

import argparse
import os
import re
import shutil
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
    "`mlir-opt`, reading and writing": "mlir-opt-22 model.mlir -o copy.mlir",
    "`opt --profile bytes`": "packsat opt model.mlir --profile bytes --db bytes.db -o bytes.mlir",
    "`opt` with a profile file": "packsat opt model.mlir --profile {profile} --db graphs.db -o fast.mlir",
    "The same again": "packsat opt model.mlir --profile {profile} --db graphs.db -o fast.mlir",
    "`batch`": "packsat batch model.mlir --profile {profile} --db batch.db -o batch",
    "`batch` again": "packsat batch model.mlir --profile {profile} --db batch.db -o batch",
    "`tune`, timing for 1 s": "packsat tune model.mlir --measure-seconds 1",
    "`prove`": "packsat prove model.mlir bytes.mlir",
    "`explain --html`": "packsat explain model.mlir --profile {profile} --db explain.db --html steps.html",
    "`explain --egraph`": "packsat explain model.mlir --profile bytes --db bytes.db --egraph graph.json",
    "`diff --no-greedy`": "packsat diff model.mlir --profile bytes --no-greedy",
    "`run`": "packsat run fast.mlir",
    "`run` again": "packsat run fast.mlir",
    "`compile`": "packsat compile fast.mlir -o model.c",
    "`db list`": "packsat db list --db graphs.db",
    "`db extract`": "packsat db extract {graph} --profile {profile} --db graphs.db -o extracted.mlir",
    "`db export GRAPH`": "packsat db export {graph} --db graphs.db -o exported.json",
    "`db merge`": "packsat db merge graphs.db --db merged.db",
    "`db check`": "packsat db check --db graphs.db",
    "`db prune`": "packsat db prune --db graphs.db",
    "`rules`": "packsat rules",
    "`packsat-egraph extract`": "packsat-egraph extract graph.json --effort 1 --seconds 60 -o choices.json",
}


def measure(line: str, folder: Path) -> str:
    function = re.search(r"func\.func @(\w+)", (folder / "model.mlir").read_text())
    graph = f"model.mlir@{function[1] if function else ''}"
    command = [word.format(profile=PROFILE, graph=graph) for word in line.split()]
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    figures = f"{time.perf_counter() - start:.2f} s, {usage.ru_maxrss // 1024} MB"
    return f"{figures}, exit status {process.returncode}" if process.returncode else figures


def place_model(model: str, folder: Path) -> str:
    """Puts the model into the folder, and returns the title of its column."""
    if not model.isdigit():
        shutil.copyfile(model, folder / "model.mlir")
        return Path(model).stem
    generator = [sys.executable, str(ROOT / "corpus/generate.py"), "encoder", "--layers", model]
    subprocess.run([*generator, *SHAPE, "-o", str(folder / "model.mlir")], check=True)
    return "1 layer" if model == "1" else f"{model} layers"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with both programs")
    parser.add_argument("models", nargs="*", default=["1", "80", "800"], help="files, or numbers of layers")
    options = parser.parse_args()
    os.environ["PATH"] = f"{options.build.resolve()}{os.pathsep}{os.environ['PATH']}"
    columns: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as cache:
        # Each model starts from a calibrated cache that has none of its kernels.
        os.environ["XDG_CACHE_HOME"] = cache
        subprocess.run(["packsat", "opt", "-q", "-o", os.devnull], input=b"", check=True)
        for model in options.models:
            with tempfile.TemporaryDirectory() as scratch:
                os.environ["XDG_CACHE_HOME"] = shutil.copytree(cache, f"{scratch}/cache")
                title = place_model(model, Path(scratch))
                columns[title] = [measure(line, Path(scratch)) for line in COMMANDS.values()]
    print("| Command |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for row in zip(COMMANDS, *columns.values(), strict=True):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
