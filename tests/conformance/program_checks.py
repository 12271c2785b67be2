"""Small programs: as cheap as the best known form or as greedy's, and never wrong."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Check, Failure, Places, require

# The upstream cases that belong to the fill, slice, reshape and cast families, by folder.
FAMILIES = {
    "subtensor-of-padtensor": "",
    "linalg-canonicalize": "fill|dead|dce|(?<!broad)cast",
    "tensor-canonicalize": "fill|dead|dce|(?<!broad)cast",
    "erase-unused-operands-and-results": "deadargs",
    "data-layout-propagation": "collapse|expand",
}
DISCARDABLE_ATTRIBUTES = re.compile(r"(?:\)|\}>) \{(.*)\} : \(")


def programs(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.mlir") if not path.stem.endswith((".best", ".wrong")))


def uses_test_dialect(source: Path) -> bool:
    """That dialect exists only inside mlir-opt, so no other program can parse its syntax or fold its ops."""
    return bool(re.search(r"(?m)(^|=)\s*test\.\w", source.read_text()))


def readable(bench: Bench, source: Path) -> Path:
    if not uses_test_dialect(source):
        return source
    return bench.run("mlir-opt-22", "--mlir-print-op-generic", source, output=bench.folder / "generic.mlir")


def writes_no_more(bench: Bench, optimized: Path, rival: Path) -> None:
    limit, written = bench.traffic(rival)["written"], bench.traffic(optimized)["written"]
    require(written <= limit, f"writes {written} bytes, but {rival} writes {limit}")


def reaches_best(source: Path, bench: Bench) -> None:
    optimized = bench.optimize(source, "--profile", "bytes")
    bench.tool("same-result", source, optimized)
    writes_no_more(bench, optimized, source.with_suffix(".best.mlir"))


def matches_greedy(source: Path, runnable: bool, bench: Bench) -> None:
    try:
        rival = bench.tool("greedy", "--no-pack", source, output=bench.folder / "greedy.mlir")
    except Failure:
        rival = source
    optimized = bench.optimize(source, "--profile", "bytes")
    if runnable and bench.generic_form(optimized) != bench.generic_form(source):
        bench.tool("same-result", source, optimized, "--rtol", "1e-5")
    writes_no_more(bench, optimized, rival)


def marks(generic: str) -> set[str]:
    """What values cannot show: loops, nofold, and attributes that no dialect defines."""
    found = {mark for mark in ("nofold,", '"scf.for"', '"scf.forall"') if mark in generic}
    for attributes in DISCARDABLE_ATTRIBUTES.findall(generic):
        outside_maps = re.sub(r"\([^()]*\)", "", attributes)
        found.update(re.findall(r"(?:^|, )([a-z_]\w*)(?= = |, |$)", outside_maps))
    return found


def stays_exact(source: Path, runnable: bool, profile: str | Path, bench: Bench) -> None:
    optimized = bench.optimize(readable(bench, source), "--exact", "--profile", profile)
    before, after = bench.generic_form(source), bench.generic_form(optimized)
    if before == after:
        return
    if lost := marks(before) - marks(after):
        lost &= marks(bench.generic_form(source, "--cse"))  # Those on dead ops may go.
        require(not lost, f"{optimized} has lost {sorted(lost)}")
    if runnable:
        bench.tool("same-result", source, optimized)


def checks(places: Places) -> Iterator[Check]:
    for source in programs(places.shared / "cases"):
        yield Check(f"cases/{source.stem}", partial(reaches_best, source))
    upstream = places.shared / "upstream"
    runnable = {upstream / line for line in (upstream / "runnable.txt").read_text().splitlines()}
    for folder, pattern in FAMILIES.items():
        for source in programs(upstream / folder):
            if re.search(pattern, source.stem) and not uses_test_dialect(source):
                yield Check(
                    f"families/{folder}/{source.stem}", partial(matches_greedy, source, source in runnable)
                )
    # Only measured costs make packing pay, so the two profiles choose different rewrites.
    profiles: dict[str, str | Path] = {"": "bytes", "-host": places.host_profile}
    for suffix, profile in profiles.items():
        for source in programs(places.shared / "traps"):
            run = partial(stays_exact, source, True, profile)
            yield Check(f"traps{suffix}/{source.stem}", run, needs_host_profile=bool(suffix))
        for source in programs(upstream):
            run = partial(stays_exact, source, source in runnable, profile)
            yield Check(
                f"upstream{suffix}/{source.parent.name}/{source.stem}", run, needs_host_profile=bool(suffix)
            )
