"""Runs the commands that pages show: run_examples.py SCRATCH PAGE...

Each page gets a folder, and each file that a command reads gets a small stand-in.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
GRAPH = '{"nodes": {"x": {"eclass": "X"}}, "root_eclasses": ["X"]}'
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$|((?:^    [^\n]*\n)+)", re.MULTILINE | re.DOTALL)
PROGRAM = r"packsat(?:-egraph)?|corpus/generate\.py|mlir-opt-22|cc"
COMMAND = re.compile(rf"^\s*(?:\$ )?(?:build/)?((?:{PROGRAM}) [a-z-].*?)(?:\s+#.*)?$", re.MULTILINE)
# What makes a long job short, and what a page leaves to its reader.
EDITS = [
    (r"^packsat tune", "packsat tune --samples 2"),
    (r"--random \d+", "--random 2"),
    (r" N\b", " 1"),
    (r"^(corpus/generate.py .*-o )", r"\1unused-"),
    (r"^corpus/", f"{sys.executable} '{HERE.parents[3]}'/corpus/"),
    (
        r"^packsat db extract",
        "packsat opt model.mlir --profile bytes --db one.db && packsat db extract --db one.db",
    ),
]
ENVIRONMENT = {
    "SLURM_CPUS_PER_TASK": "1",
    "SLURM_ARRAY_TASK_ID": "0",
    "SLURM_ARRAY_TASK_COUNT": "1",
    "database": "job.db",
}


def missing(command, pattern):
    for name in re.findall(pattern, command):
        if not Path(name).exists():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            yield Path(name)


def provide_inputs(command):
    words = subprocess.check_output(["bash", "-c", "echo " + re.sub(r"[|<>&]", " ", command)], text=True)
    for path in missing(words, r"(?<!-o) ([\w./-]+\.mlir)\b"):
        shutil.copy(HERE / "model.mlir", path)
    for path in missing(words, r"packsat batch (\w+)"):
        path.mkdir()
        shutil.copy(HERE / "model.mlir", path)
    for path in missing(words, r"--input=@(\S+)"):
        np.save(path, np.ones((8, 8), np.float32))
    for path in missing(words, r"--profile (\S+\.json)"):
        shutil.copy(HERE.parents[1] / "tune/Inputs/format-1.json", path)
    for path in missing(words, r"packsat-egraph extract (\S+\.json)"):
        path.write_text(GRAPH)
    for path in missing(words, r"^cc .* (main\.c)"):
        shutil.copy(HERE / "main.c", path)


def run(command):
    for pattern, replacement in EDITS:
        command = re.sub(pattern, replacement, command)
    provide_inputs(command)
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True, check=False
    )
    found_fault = done.returncode == 1 and "--random" in command and "error:" not in done.stderr
    if done.returncode and not found_fault:
        print(f"error: `{command}` exited with {done.returncode}\n{done.stderr}")
    return not done.returncode or found_fault


def run_page(page, folder):
    folder.mkdir()
    os.chdir(folder)
    shutil.copy(HERE / "model.mlir", folder)
    results = []
    for language, fenced, indented in BLOCK.findall(page.read_text()):
        # A block that begins with a comment such as `; unit.egg` is that file.
        if named := re.match(r"(?:;|//) ([\w-]+\.\w+)\n", fenced):
            Path(named[1]).write_text(fenced)
        if language == "sql":
            Path("queries.sql").write_text(fenced)
            results.append(
                run("packsat opt model.mlir --profile bytes --db q.db && sqlite3 q.db < queries.sql")
            )
        for command in COMMAND.findall((fenced or indented).replace("\\\n", " ")):
            # IREE is not among the packages that the tests need.
            if "--profile iree" not in command:
                results.append(run(command))
    return results


def main(scratch, *pages):
    os.environ.update(ENVIRONMENT)
    for threads in "12":
        subprocess.run(["packsat", "tune", "--samples", "1", "--threads", threads], check=True)
    results = [result for page in map(Path, pages) for result in run_page(page, Path(scratch) / page.stem)]
    print(f"{sum(results)} of {len(results)} commands ran")
    return not results or not all(results)


sys.exit(main(*sys.argv[1:]))
