"""The engine and the extractor, on the workloads of egglog and extraction-gym."""

import graphlib
import json
import math
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Check, Failure, Places, read_table, require


def saturates(source: Path, expected: dict[str, int], bench: Bench) -> None:
    printed = bench.run(bench.places.build / "packsat-egraph", "run", source, "--statistics").read_text()
    counts = {name: int(count) for name, count in re.findall(r"(?m)^(\S+): (\d+)$", printed)}
    counts["*nodes"] = sum(counts.values())
    for classes in re.findall(r"(\d+) classes", bench.errors.read_text()):
        counts["*classes"] = int(classes)
    require(counts == expected, f"counts {counts}, not {expected}")


def dag_cost(source: Path, choices: dict[str, str]) -> float:
    """Fails unless the choices cover the roots and form no cycle."""
    graph = json.loads(source.read_text())
    nodes, pending = graph["nodes"], list(graph["root_eclasses"])
    needs: dict[str, list[str]] = {}
    while pending:
        if (name := pending.pop()) in needs:
            continue
        node = nodes.get(choices.get(name))
        require(node is not None and node["eclass"] == name, f"no node of class {name} is chosen")
        needs[name] = [nodes[child]["eclass"] for child in node["children"]]
        pending += needs[name]
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        raise Failure(f"the choices form a cycle: {error.args[1]}") from None
    return math.fsum(nodes[choices[name]].get("cost", 1) for name in needs)


def extracts(source: Path, best: float, bench: Bench) -> None:
    printed = bench.run(bench.places.build / "packsat-egraph", "extract", source, "--seconds", "0.5")
    answer = json.loads(printed.read_text())
    cost, slack = dag_cost(source, answer["choices"]), 1e-6 * abs(best)
    require(
        abs(answer["cost"] - cost) <= slack,
        f"reports a cost of {answer['cost']}, but the choices cost {cost}",
    )
    require(
        answer["lower_bound"] <= min(cost, best) + slack,
        f"the bound {answer['lower_bound']} is over a known cost",
    )


def checks(places: Places) -> Iterator[Check]:
    folder = places.shared / "egraphs/saturation"
    expected: dict[str, dict[str, int]] = {}
    for row in read_table(folder / "expected.tsv"):
        expected.setdefault(row["file"], {})[row["function"]] = int(row["count"])
    for file, counts in expected.items():
        yield Check(f"saturation/{Path(file).stem}", partial(saturates, folder / file, counts))
    folder = places.shared / "egraphs/extraction"
    for row in read_table(folder / "best.tsv"):
        name = row["file"].removesuffix(".json")
        yield Check(f"extraction/{name}", partial(extracts, folder / row["file"], float(row["best"])))
