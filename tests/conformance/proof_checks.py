"""`packsat prove` accepts what is right and refuses what is wrong, and `opt` keeps up with what is right."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Check, Failure, Places, require
from program_checks import readable

LEAST_SHARE = 0.9
OPERATIONS_PER_BYTE = 8
# Each of these must reach that share by itself too.
OWN_SHARE = ("data-layout-propagation", "subtensor-of-padtensor")
# Whether greedy's rewrite of an upstream case was proved. Only correct rewrites are entered.
Tally = dict[Path, bool]


def proves(bench: Bench, first: Path, second: Path) -> bool:
    try:
        bench.run(bench.places.build / "packsat", "prove", first, second)
    except Failure as failure:
        if not str(failure).startswith("exit status 1:"):
            raise
        return False
    return True


def accepts(first: Path, second: Path, bench: Bench) -> None:
    require(proves(bench, first, second) and proves(bench, second, first), "not proved")


def refuses(first: Path, second: Path, bench: Bench) -> None:
    require(not proves(bench, first, second) and not proves(bench, second, first), "proved")


def computes_the_same(bench: Bench, source: Path, rewritten: Path) -> bool:
    try:
        bench.tool("same-result", source, rewritten, "--rtol", "1e-5")
    except Failure:
        return False
    return True


def bytes_cost(bench: Bench, program: Path) -> float:
    counts = bench.traffic(program)
    return counts["written"] + counts["work"] / OPERATIONS_PER_BYTE


def costs_no_more(bench: Bench, source: Path, rival: Path) -> None:
    optimized = bench.optimize(readable(bench, source), "--profile", "bytes", "--keep-contractions")
    if bench.generic_form(optimized) != bench.generic_form(rival):
        cost, limit = bytes_cost(bench, optimized), bytes_cost(bench, rival)
        require(cost <= limit, f"{optimized} costs {cost}, but {rival} costs {limit}")


def judge_rewrite(source: Path, tally: Tally, bench: Bench) -> None:
    """A proof counts as a sign of correctness, so that only the other rewrites need to be run."""
    try:
        rewritten = bench.tool("greedy", "--no-pack", source, output=bench.folder / "greedy.mlir")
    except Failure:
        return
    if bench.generic_form(source) == bench.generic_form(rewritten):
        costs_no_more(bench, source, rewritten)
        return
    proved = proves(bench, source, rewritten)
    if proved or computes_the_same(bench, source, rewritten):
        tally[source] = proved
        costs_no_more(bench, source, rewritten)


def reaches_share(folder: str, tally: Tally, _: Bench) -> str:
    own = {source: proved for source, proved in tally.items() if folder in ("all", source.parent.name)}
    figure = f"{sum(own.values())} of {len(own)} correct rewrites proved"
    missed = sorted(source.stem for source, proved in own.items() if not proved)
    require(bool(own) and sum(own.values()) >= LEAST_SHARE * len(own), f"{figure}; not {missed}")
    return figure


def checks(places: Places) -> Iterator[Check]:
    for suffix, folder, check in ((".best", "cases", accepts), (".wrong", "traps", refuses)):
        for other in sorted((places.shared / folder).glob(f"*{suffix}.mlir")):
            source = other.with_name(other.name.replace(suffix, ""))
            yield Check(f"proofs/{folder}/{source.stem}", partial(check, source, other))
    upstream = places.shared / "upstream"
    tally: Tally = {}
    names = {
        line: f"proofs/{line.removesuffix('.mlir')}"
        for line in (upstream / "runnable.txt").read_text().splitlines()
    }
    for line, name in names.items():
        yield Check(name, partial(judge_rewrite, upstream / line, tally))
    for folder in ("all", *OWN_SHARE):
        after = tuple(name for line, name in names.items() if folder in ("all", Path(line).parent.name))
        yield Check(f"proofs/{folder}-share", partial(reaches_share, folder, tally), after=after)
