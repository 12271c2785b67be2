#!/usr/bin/env python3
"""Runs `packsat-egraph extract` on the graphs that FOLDER/best.tsv lists, and checks every answer.

best.tsv has the columns `file` and `best`. Fails if an answer is invalid or a bound exceeds a known cost.
"""

import argparse
import csv
import graphlib
import json
import math
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

# best.tsv keeps nine digits.
PRECISION = 1e-8


def cost_of(graph: dict[str, Any], choices: dict[str, str]) -> float:
    """Raises an error unless the choices give every root an acyclic term."""
    nodes = graph["nodes"]
    kids: dict[str, list[str]] = {}
    pending = list(graph["root_eclasses"])
    while pending:
        eclass = pending.pop()
        if eclass in kids:
            continue
        node = nodes[choices[eclass]]
        if node["eclass"] != eclass:
            raise ValueError(f"{choices[eclass]} is not in class {eclass}")
        kids[eclass] = [nodes[child]["eclass"] for child in node.get("children", [])]
        pending += kids[eclass]
    graphlib.TopologicalSorter(kids).prepare()
    return math.fsum(nodes[choices[eclass]].get("cost", 1) for eclass in kids)


def measure(program: str, path: Path, known: float, seconds: str) -> tuple[float, float, float]:
    """The checked cost, the bound and the time taken."""
    started = time.monotonic()
    run = subprocess.run([program, "extract", path, "--seconds", seconds], capture_output=True, check=True)
    elapsed = time.monotonic() - started
    answer = json.loads(run.stdout)
    cost = cost_of(json.loads(path.read_bytes()), answer["choices"])
    if not math.isclose(cost, answer["cost"], rel_tol=1e-12):
        sys.exit(f"{path}: the answer costs {cost}, not {answer['cost']}")
    if answer["lower_bound"] > min(answer["cost"], known + PRECISION * abs(known)):
        sys.exit(f"{path}: the bound {answer['lower_bound']} exceeds a known cost")
    return answer["cost"], answer["lower_bound"], elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", default="10", help="the limit for each graph (default: %(default)s)")
    parser.add_argument("--only", default="", help="skip graphs whose name does not contain this")
    parser.add_argument("--program", default=str(Path(__file__).parent.parent / "build/packsat-egraph"))
    arguments = parser.parse_args()
    with (arguments.folder / "best.tsv").open(newline="") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if arguments.only in row["file"]]
    reached = beaten = proved = 0
    print(f"{'graph':44} {'best known':>12} {'cost':>12} {'bound':>12} {'seconds':>7}")
    for row in rows:
        known = float(row["best"])
        cost, bound, elapsed = measure(
            arguments.program, arguments.folder / row["file"], known, arguments.seconds
        )
        margin = PRECISION * abs(known)
        reached += cost <= known + margin
        beaten += cost < known - margin
        proved += bound == cost
        print(f"{row['file'][:44]:44} {known:12.8g} {cost:12.8g} {bound:12.8g} {elapsed:7.2f}", flush=True)
    print(f"Of {len(rows)} graphs, {reached} reach the best known cost ({beaten} beat it); {proved} proved.")


if __name__ == "__main__":
    main()
