"""Random programs, judged by upstream's compiler, so that a mistake in both rules and interpreter shows."""

import re
from collections.abc import Iterator
from functools import partial

from harness import Bench, Check, Failure, Places, require

BATCHES, BATCH_PROGRAMS, LEAST_COMPARED = 36, 40, 1000
FIRST_SEED = 3000
EMPTY_TENSOR = re.compile(r"tensor<(?:[\d?]+x)*0x")
# arith.maximumf and minimumf put -0.0 below 0.0, but upstream lowers them to a choice by position.
EXTREMUM = re.compile(r"arith\.m(?:ax|in)imumf")
OTHER_ZERO = re.compile(r": A -?0\.0, B -?0\.0$")
# The text of each function, by its name.
Programs = dict[str, str]


def generate(bench: Bench, seed: int) -> Programs:
    """Upstream's run-time checks refuse most empty tensors, so programs with one are left out."""
    command = ["diff", "--random", str(BATCH_PROGRAMS), "--seed", str(seed), "--print"]
    texts = bench.run(bench.places.build / "packsat", *command).read_text().split("// -----\n")
    return {
        f"f{number}": text.replace("#map", f"#f{number}_map").replace("module {\n", "").rstrip("\n")[:-1]
        for number, text in enumerate(texts)
        if not EMPTY_TENSOR.search(text)
    }


def copy_results(returned: re.Match[str]) -> str:
    values, types = returned[1].split(", "), returned[2].split(", ")
    copies = (
        f"%dense{i} = bufferization.alloc_tensor() copy({value}) : {kind}\n"
        for i, (value, kind) in enumerate(zip(values, types, strict=True))
    )
    return "".join(copies) + f"return {', '.join(f'%dense{i}' for i in range(len(values)))} : {returned[2]}"


def compare(bench: Bench, programs: Programs, flags: list[str] | None) -> None:
    """Without flags, the programs stand in for their own results. The reference copies what it returns, as
    upstream would garble a returned view: see ir/corner.h."""
    source, reference = bench.folder / "source.mlir", bench.folder / "reference.mlir"
    source.write_text("".join(programs.values()))
    reference.write_text(re.sub(r"(?m)^ +return (.*?) : (.*)$", copy_results, source.read_text()))
    result = source if flags is None else bench.optimize(source, "--exact", "--profile", "bytes", *flags)
    require(
        "skipped" not in bench.tool("same-result", reference, result).read_text(), "a program was skipped"
    )


def count_same(bench: Bench, programs: Programs, flags: list[str]) -> int:
    """A program that upstream cannot judge does not count."""
    try:
        compare(bench, programs, flags)
    except Failure as failure:
        names = list(programs)
        if len(names) > 1:
            blamed = [name for name in names if f"@{name}(" in str(failure)[:80]] or names[: len(names) // 2]
            parts = (blamed, [name for name in names if name not in blamed])
            return sum(count_same(bench, {name: programs[name] for name in part}, flags) for part in parts)
        if OTHER_ZERO.search(str(failure)) and EXTREMUM.search(programs[names[0]]):
            bench.tool(
                "same-result",
                bench.folder / "reference.mlir",
                bench.folder / "optimized.mlir",
                "--rtol",
                "1e-30",
            )
            return 0
        try:
            compare(bench, programs, None)
        except Failure:
            return 0
        raise
    return len(programs)


def judge_batch(seed: int, counts: list[int], bench: Bench) -> None:
    counts.append(count_same(bench, generate(bench, seed), ["--lower-packs"] if seed % 2 else []))


def enough_compared(counts: list[int], _: Bench) -> str:
    figure = f"{sum(counts)} of {BATCHES * BATCH_PROGRAMS} programs compared"
    require(sum(counts) >= LEAST_COMPARED, figure)
    return figure


def checks(_: Places) -> Iterator[Check]:
    counts: list[int] = []
    names = {seed: f"random/{seed}" for seed in range(FIRST_SEED, FIRST_SEED + BATCHES)}
    for seed, name in names.items():
        yield Check(name, partial(judge_batch, seed, counts), slow=True)
    yield Check("random/all", partial(enough_compared, counts), slow=True, after=tuple(names.values()))
