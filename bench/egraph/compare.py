"""Times `packsat-egraph run` beside egglog, and checks that both find the same number of nodes.

Run it with a Python that has egglog (`pip install egglog`). Each program must end in (print-size).
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclass
class Outcome:
    seconds: float
    megabytes: float
    sizes: dict[str, int]


def run_packsat(command: list[str]) -> Outcome:
    """Measures the whole process, from start to exit."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        lines = process.stdout.read().splitlines()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    sizes = {name: int(count) for name, _, count in (line.rpartition(": ") for line in lines) if name}
    return Outcome(seconds, usage.ru_maxrss / 1024, sizes)


def run_egglog(program: Path, threads: int) -> Outcome:
    command = [sys.executable, str(HERE / "egglog_run.py"), str(program)]
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if finished.returncode:
        sys.exit(f"egglog failed on {program}:\n{finished.stderr}")
    return Outcome(**json.loads(finished.stdout))


def fastest(repeats: int, run: Callable[[], Outcome]) -> Outcome:
    return min((run() for _ in range(repeats)), key=lambda outcome: outcome.seconds)


def compare(binary: Path, program: Path, repeats: int) -> list[float]:
    """Prints a row of the table, and returns its ratios."""
    command = [str(binary), "run", str(program)]
    ours = fastest(repeats, lambda: run_packsat(command))
    explained = fastest(repeats, lambda: run_packsat([*command, "--explanations"]))
    single = fastest(repeats, lambda: run_egglog(program, 1))
    double = fastest(repeats, lambda: run_egglog(program, 2))
    if not ours.sizes == explained.sizes == single.sizes:
        sys.exit(f"{program}: the sizes differ: {ours.sizes}, {explained.sizes} and egglog's {single.sizes}")
    ratios = [
        single.seconds / ours.seconds,
        double.seconds / ours.seconds,
        single.megabytes / ours.megabytes,
        explained.seconds / ours.seconds,
    ]
    figures = [f"{outcome.seconds:.2f} s, {outcome.megabytes:.0f} MB" for outcome in (ours, single)]
    print_row(
        [program.stem, f"{sum(ours.sizes.values()):,}", *figures, *(f"{ratio:.2f}x" for ratio in ratios)]
    )
    return ratios


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, help="default: the .egg files beside this script")
    parser.add_argument("--binary", type=Path, default=HERE.parents[1] / "build/packsat-egraph")
    parser.add_argument("--repeats", type=int, default=3, help="the fastest run counts")
    arguments = parser.parse_args()
    header = ["Program", "Nodes", "packsat", "egglog", "Speed", "Against 2 threads", "Memory", "Explanations"]
    print_row(header)
    print_row(["---"] * len(header))
    programs = arguments.programs or sorted(HERE.glob("*.egg"))
    rows = [compare(arguments.binary, program, arguments.repeats) for program in programs]
    means = (statistics.geometric_mean(column) for column in zip(*rows, strict=True))
    print_row(["geometric mean", "", "", "", *(f"{mean:.2f}x" for mean in means)])


if __name__ == "__main__":
    main()
