"""Real models: they go through, are searched to the end, beat greedy, and compute the same."""

import json
import re
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy
from harness import Bench, Check, Places, Word, read_table, require

RTOL = 1e-4
MEMORY_BYTES = 10**9
LLAMA = "llama2_7b_buddy"
AGREE_QUICKLY = (
    "attention_layer_iree",
    "bert_tiny_torch",
    "dwsep_block_nchw",
    "lenet_nchw_heir",
    "mha_tf",
    "mhsa_streamhls",
    "mlp_int8_tflite_heir",
    "residual_block_nchw",
    "resnet_block_int8_scalehls",
    "resnet_heir",
)
AGREE_SLOWLY = (
    "mlp2_dynamic_iree",
    "mlp3_bf16_torch",
    "mlp3_f32_torch",
    "mobilenetv2_nhwc_tf",
    "mobilenetv3_nhwc_imex",
    "resnet50_bottleneck_nhwc",
)
AGREE_UNDER_RUN = ("gpt2_torch", "llama2_mlp_block_bf16", "mobilebert_tf", "resnet50_nhwc_tf")
UNDERSTOOD = re.compile(r'"(linalg|tensor|arith|math)\.\w+"\(|"func\.(func|return)"\(')


def constant_arguments(source: Path) -> list[str]:
    return ["--constant-args", "0"] if source.stem == LLAMA else []


def prepared(bench: Bench, source: Path) -> Path:
    return bench.tool("prepare-model", source, output=bench.folder / "prepared.mlir")


def optimize_with_report(
    bench: Bench, source: Path, *flags: Word, name: str
) -> tuple[Path, dict[str, float]]:
    report = bench.folder / f"{name}.json"
    optimized = bench.optimize(source, *flags, "--report", report, name=name)
    return optimized, json.loads(report.read_text())


def foreign_op_count(generic: str) -> int:
    ops = [line for line in generic.splitlines() if re.search(r'"\w+\.[\w.]+"\(', line)]
    with_tensors = [line for line in ops if "tensor<" in line or line.endswith("({")]
    return sum(
        not UNDERSTOOD.search(line) or "memref<" in line
        for line in with_tensors
        if "builtin.module" not in line
    )


def goes_through(source: Path, bench: Bench) -> None:
    optimized, report = optimize_with_report(bench, source, "--profile", "bytes", name="optimized")
    allowed = foreign_op_count(bench.generic_form(optimized))
    if "xf32>" in source.read_text() and not re.search("bf16|int8", source.stem):
        require(
            report["opaque_ops"] <= allowed, f"{report['opaque_ops']} ops are opaque; {allowed} are foreign"
        )


def is_searched_fully(source: Path, bench: Bench) -> str:
    model, flags = (
        prepared(bench, source),
        ["--profile", str(bench.places.host_profile), *constant_arguments(source)],
    )
    optimized, report = optimize_with_report(bench, model, *flags, name="optimized")
    peak, cost, bound = bench.peak_bytes, report["cost_after"], report["lower_bound"]
    bench.generic_form(optimized)
    require(bool(report["saturated"]), f"not saturated at {report['nodes']} nodes")
    require(cost <= report["cost_before"] * (1 + 1e-9), f"costs {cost}, up from {report['cost_before']}")
    require(bound <= cost * (1 + 1e-9) <= bound * 1.01, f"costs {cost}, with a lower bound of {bound}")
    require(peak < MEMORY_BYTES, f"took {peak >> 20} MiB")
    repeated = bench.optimize(model, *flags, name="repeated")
    require(repeated.read_bytes() == optimized.read_bytes(), f"{repeated} differs from {optimized}")
    _, again = optimize_with_report(bench, optimized, *flags, name="again")
    gain = 1 - again["cost_after"] / again["cost_before"] if again["cost_before"] else 0
    require(gain < 1e-6, f"optimizing the output again gains {gain:.4%}")
    return f"{report['cost_before']:.4g} to {cost:.4g}, {report['nodes']} nodes, {peak >> 20} MiB"


def with_data_and_optimized(bench: Bench, source: Path) -> tuple[Path, Path]:
    model = bench.folder / "prepared.mlir"
    bench.run(bench.places.shared / "tools/prepare-model", source, "--data", output=model)
    # One rounding of bf16 is far more than the tolerance, so those sums must keep their order.
    exact = ["--exact"] if "bf16" in source.stem else []
    return model, bench.optimize(model, "--profile", bench.places.host_profile, *exact)


def agrees(source: Path, bench: Bench) -> None:
    bench.tool(
        "same-result", *with_data_and_optimized(bench, source), "--rtol", str(RTOL), "--timeout", "200"
    )


def result_count(program: Path) -> int:
    with program.open() as lines:
        header = next(line for line in lines if re.match(r"\s*func\.func @.*\) -> ", line))
    return header.rpartition(") -> ")[2].count("tensor<")


def agrees_under_run(source: Path, bench: Bench) -> None:
    programs = with_data_and_optimized(bench, source)
    files = [
        [program.with_suffix(f".{i}.npy") for i in range(result_count(programs[0]))] for program in programs
    ]
    for program, outputs in zip(programs, files, strict=True):
        bench.run(bench.places.build / "packsat", "run", program, *(f"--output=@{path}" for path in outputs))
    for paths in zip(*files, strict=True):
        expected, actual = arrays = [numpy.load(path) for path in paths]
        if expected.dtype.kind == "V":
            expected, actual = ((x.view("<u2").astype("<u4") << 16).view("<f4") for x in arrays)
        require(expected.shape == actual.shape, f"{paths[1]} has another shape")
        largest, error = float(abs(expected).max()), float(abs(expected - actual).max())
        require(0 < largest < numpy.inf, f"{paths[0]} shows nothing: its largest magnitude is {largest}")
        require(error <= RTOL * largest, f"{paths[1]} is off by {error / largest:.2g} of the largest value")


def beats_greedy(source: Path, row: dict[str, str], ratios: dict[str, float], bench: Bench) -> str:
    flags = constant_arguments(source)
    packed = bench.tool(
        "greedy", "--pack-only", "--conv", prepared(bench, source), output=bench.folder / "packed.mlir"
    )
    counts = bench.traffic(
        bench.optimize(packed, "--profile", "bytes", "--keep-contractions", *flags), *flags
    )
    cost = counts["written"] + counts["work"] // 8
    ratios[source.stem] = ratio = counts["moved"] / int(row["best_moved"])
    figures = f"moves {ratio:.3f} and costs {cost / int(row['best_cost']):.4f} of greedy's best"
    require(cost <= int(row["best_cost"]) and (source.stem != LLAMA or ratio <= 0.1), figures)
    return figures


def halves_greedy(ratios: dict[str, float], count: int, bench: Bench) -> str:
    require(len(ratios) == count, f"only {len(ratios)} of {count} models gave a figure")
    # A model that moves nothing must not make the mean zero by itself.
    mean = statistics.geometric_mean(max(ratio, 0.01) for ratio in ratios.values())
    figures = f"moves {mean:.3f} of greedy's best"
    require(mean <= 0.5, figures)
    return figures


def checks(places: Places) -> Iterator[Check]:
    models = {path.stem: path for path in sorted((places.shared / "models").glob("*.mlir"))}
    for name in (*AGREE_SLOWLY, *AGREE_QUICKLY):
        yield Check(
            f"agree/{name}", partial(agrees, models[name]), name in AGREE_SLOWLY, needs_host_profile=True
        )
    for name in AGREE_UNDER_RUN:
        yield Check(
            f"agree/{name}", partial(agrees_under_run, models[name]), slow=True, needs_host_profile=True
        )
    for name, source in models.items():
        yield Check(f"models/{name}", partial(goes_through, source))
    for name, source in models.items():
        yield Check(f"search/{name}", partial(is_searched_fully, source), needs_host_profile=True)
    rows = {f"greedy/{row['model']}": row for row in read_table(places.shared / "models/greedy.tsv")}
    ratios: dict[str, float] = {}
    for name, row in rows.items():
        yield Check(name, partial(beats_greedy, models[row["model"]], row, ratios))
    yield Check("greedy/geometric-mean", partial(halves_greedy, ratios, len(rows)), after=tuple(rows))
