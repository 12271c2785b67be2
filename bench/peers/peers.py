"""Compares packsat with IREE and ONNX Runtime on one thread, and prints the table of docs/benchmarks.md.

The models are those of corpus/models.toml and, with --shared, the f32 ones of the conformance material.
Each gets a folder, in which a file is made again only when it is older than its sources.
"""

import argparse
import json
import re
import shutil
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy

BENCH = Path(__file__).resolve().parents[1]
CORPUS = BENCH.parent / "corpus"
sys.path += [str(BENCH), str(CORPUS)]

from agree import TOLERANCE, relative_error  # noqa: E402
from engines import Engine, Iree, OnnxRuntime, Packsat  # noqa: E402
from export import MANIFEST  # noqa: E402
from tools import Failed, Unrunnable, call  # noqa: E402

IREE_FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
    # IREE keeps rows of an f64 layer norm on the stack, and by default refuses so large a frame.
    "--iree-llvmcpu-stack-allocation-limit=1048576",
]
KEEP_LAYOUTS = ["--iree-global-opt-propagate-transposes=false", "--iree-opt-generalize-matmul=false"]
IREE_SETTINGS: dict[str, list[str]] = {"iree": [], "iree-tiled": ["--iree-opt-data-tiling"]}
IREE_CONVOLUTION_SETTINGS = {
    "iree-im2col": ["--iree-opt-data-tiling", "--iree-global-opt-use-im2col-for-convs"],
    "iree-channels-last": [
        "--iree-opt-data-tiling",
        "--iree-preprocessing-pass-pipeline=builtin.module(iree-preprocessing-convert-conv-to-channels-last)",
    ],
}
# A model that names IREE's targets itself is compiled for this machine like the others.
OWN_TARGETS = re.compile(r"attributes \{hal\.device\.targets[^{}]*\}")
# IREE needs data for every constant, and masks get none from prepare-model.
ELIDED_MASK = re.compile(r"dense_resource<__elided__>(?= : tensor<[\dx]*i1>)")
OURS = ["packsat", "opt-iree"]
HEADING = """\
| Model | ONNX Runtime | IREE | IREE, tiled | IREE after `opt` | Gain | packsat | Of peak | Against IREE | \
Against ONNX Runtime | Error |
|---|---|---|---|---|---|---|---|---|---|---|"""

Figures = dict[str, float]


class Entry(NamedTuple):
    name: str
    parameters: str
    result_count: int


def remake(target: Path, sources: list[Path], recipe: Callable[[Path], object]) -> None:
    if target.exists() and all(target.stat().st_mtime >= source.stat().st_mtime for source in sources):
        return
    partial = target.with_name(f"{target.name}.partial")
    recipe(partial)
    partial.replace(target)


class Model:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.folder, self.options = folder, options
        self.original = folder / "model.mlir"

    def inputs(self) -> list[Path]:
        count = len(list(self.folder.glob("input_*.npy")))
        return [self.folder / f"input_{number}.npy" for number in range(count)]

    def structure(self) -> str:
        return (self.folder / "weightless.mlir").read_text()

    def entry(self) -> Entry:
        """The first public function with results. A model from ONNX is in generic form, and is `main`."""
        found = re.search(r"func\.func (?:public )?@([\w.$-]+)\((.*?)\) -> (.*)", self.structure())
        return Entry(found[1], found[2], found[3].count("tensor<")) if found else Entry("main", "", 1)

    def adopt_shared(self, expected: Path) -> None:
        """These models come without weights or inputs, so the reference is packsat's run of the original."""
        shared = self.options.shared
        self.folder.mkdir(parents=True, exist_ok=True)
        prepare: list[Path] = [shared / "tools/prepare-model", shared / f"models/{self.folder.name}.mlir"]
        (self.folder / "weightless.mlir").write_text(call(*prepare))
        text = OWN_TARGETS.sub("", call(*prepare, "--data"))
        self.original.write_text(ELIDED_MASK.sub("dense<true>", text))
        random = numpy.random.default_rng(0)
        for number, (sizes, element) in enumerate(
            re.findall(r"tensor<([\dx?]*)(\w+)>", self.entry().parameters)
        ):
            shape = [int(size) for size in sizes.replace("?", "64").split("x")[:-1]]
            least = 0 if len(shape) == 1 else -1  # a vector may hold variances
            values = random.uniform(least, 1, shape) if element[0] == "f" else random.integers(0, 2, shape)
            numpy.save(
                self.folder / f"input_{number}.npy", values.astype(f"{element[0]}{int(element[1:]) // 8}")
            )
        try:
            Packsat(self.original, self.inputs()).write_result(expected)
        except Failed as error:
            raise Unrunnable(error) from error

    def optimize(self, name: str, *options: str) -> Path:
        target = self.folder / name
        shapes = [numpy.load(path).shape for path in self.inputs() if "tensor<?" in self.structure()]
        sizes = [
            f"--assume=arg{number}.{dim}={size}"
            for number, shape in enumerate(shapes)
            for dim, size in enumerate(shape)
        ]
        remake(
            target,
            [self.original, Path(shutil.which("packsat") or "packsat")],
            lambda path: call("packsat", "opt", self.original, *options, *sizes, "-o", path),
        )
        return target

    def compile(self, name: str, program: Path, flags: list[str]) -> None:
        target = self.folder / f"{name}.vmfb"
        remake(target, [program], lambda path: call("iree-compile", program, *IREE_FLAGS, *flags, "-o", path))

    def prepare_peers(self) -> None:
        expected = self.folder / "expected_0.npy"
        if self.folder.name not in MANIFEST:
            remake(expected, [], self.adopt_shared)
        elif not expected.exists():
            call(sys.executable, CORPUS / "export.py", self.folder.name, "--weightless", "-o", self.folder)
        # A transformer's stem is too small a share of its time to be worth more settings.
        convolves = len(re.findall("linalg.(depthwise_)?conv", self.structure())) > 2
        for name, flags in (IREE_SETTINGS | (IREE_CONVOLUTION_SETTINGS if convolves else {})).items():
            try:
                self.compile(name, self.original, flags)
            except Failed as error:
                print(f"{self.folder.name}, {name}: {error}", file=sys.stderr)

    def prepare_host(self) -> None:
        self.optimize(
            "packsat.mlirbc", "--emit-bytecode", f"--measure-seconds={self.options.measure_seconds}"
        )

    def prepare_iree(self) -> None:
        if not any(self.folder.glob("iree*.vmfb")):
            return
        budget = f"--measure-seconds={self.options.iree_measure_seconds}"
        self.compile("opt-iree", self.optimize("opt-iree.mlir", "--profile=iree", budget), KEEP_LAYOUTS)

    def engines(self) -> dict[str, Engine]:
        inputs, entry = self.inputs(), self.entry()
        engines: dict[str, Engine] = {"packsat": Packsat(self.folder / "packsat.mlirbc", inputs)}
        engines |= {
            path.stem: Iree(path, entry.name, inputs, entry.result_count)
            for path in sorted(self.folder.glob("*iree*.vmfb"))
        }
        return engines | {
            f"onnx-{path.stem}": OnnxRuntime(path, inputs) for path in self.folder.glob("*.onnx")
        }

    def check(self) -> None:
        errors = {}
        for name, engine in self.engines().items():
            try:
                engine.write_result(self.folder / "actual.npy")
                errors[name] = relative_error(self.folder / "expected_0.npy", self.folder / "actual.npy")
            except Failed as error:
                print(f"{self.folder.name}, {name}: {error}", file=sys.stderr)
                errors[name] = float("inf")
        (self.folder / "errors.json").write_text(json.dumps(errors))
        wrong = [f"{name} is off by {errors[name]:.1e}" for name in OURS if errors.get(name, 0) > TOLERANCE]
        if wrong:
            raise Failed(", ".join(wrong))

    def read(self, name: str) -> Figures:
        figures: Figures = json.loads((self.folder / f"{name}.json").read_text())
        return figures

    def time(self) -> None:
        """The engines take turns, so that a slow spell of the machine favours none. Wrong ones do not run."""
        errors = self.read("errors")
        engines = {name: engine for name, engine in self.engines().items() if errors[name] <= TOLERANCE}
        rounds = [
            {name: engine.seconds(self.options.seconds) for name, engine in engines.items()}
            for _ in range(self.options.rounds)
        ]
        best = {name: min(times[name] for times in rounds) for name in engines}
        if isinstance(ours := engines.get("packsat"), Packsat):
            best["peak"] = ours.seconds_at_peak
        (self.folder / "seconds.json").write_text(json.dumps(best))


STEPS = {
    "peers": Model.prepare_peers,
    "host": Model.prepare_host,
    "iree": Model.prepare_iree,
    "check": Model.check,
    "time": Model.time,
}


def fastest(seconds: Figures, prefix: str) -> float:
    return min((time for name, time in seconds.items() if name.startswith(prefix)), default=numpy.nan)


def tabulate(model: Model) -> list[float]:
    """NaN where an engine did not run."""
    seconds, errors = model.read("seconds"), model.read("errors")
    onnx, iree, after, ours = (fastest(seconds, name) for name in ("onnx", "iree", "opt-iree", "packsat"))
    plain = seconds.pop("iree", numpy.nan)
    times = [1e3 * time for time in (onnx, plain, fastest(seconds, "iree"), after)]
    error = max(errors.get(name, 0) for name in OURS)
    return [
        *times,
        iree / after,
        1e3 * ours,
        fastest(seconds, "peak") / ours,
        iree / ours,
        onnx / ours,
        error,
    ]


def print_table(models: list[Model]) -> None:
    formats = ["{:.4g}"] * 4 + ["{:.2f}x", "{:.4g}", "{:.0%}", "{:.2f}x", "{:.2f}x", "{:.0e}"]

    def print_row(name: str, row: list[float]) -> None:
        cells = [
            "" if numpy.isnan(cell) else form.format(cell) for form, cell in zip(formats, row, strict=True)
        ]
        print(f"| {name} | {' | '.join(cells)} |")

    rows = {
        model.folder.name: tabulate(model) for model in models if (model.folder / "seconds.json").exists()
    }
    print(HEADING)
    for name, row in rows.items():
        print_row(name, row)
    columns = [
        [row[i] for row in rows.values() if row[i] > 0 and form[-1] == "x"] for i, form in enumerate(formats)
    ]
    print_row(
        "**geometric mean**", [statistics.geometric_mean(each) if each else numpy.nan for each in columns]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--shared", type=Path, metavar="FOLDER")
    parser.add_argument("--step", action="append", choices=[*STEPS, "none"], help="do only these; may repeat")
    parser.add_argument("--measure-seconds", type=float, default=60, help="for `packsat opt` (default: 60)")
    parser.add_argument(
        "--iree-measure-seconds", type=float, default=0, help="with --profile iree (default: 0)"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each engine in each round")
    parser.add_argument("models", nargs="*", help="names (default: all)")
    options = parser.parse_args()
    shared = sorted(path.stem for path in options.shared.glob("models/*.mlir")) if options.shared else []
    known = [*MANIFEST, *(name for name in shared if not re.search("bf16|int8|_buddy", name))]
    if unknown := set(options.models) - set(known):
        parser.error(f"no model is called {unknown.pop()}; there are {', '.join(known)}")
    models = [Model(options.folder / name, options) for name in options.models or known]
    failures = 0
    for model in models:
        try:
            for name, step in STEPS.items():
                if not options.step or name in options.step:
                    (model.folder / "seconds.json").unlink(missing_ok=True)
                    step(model)
        except Unrunnable as error:
            print(f"{model.folder.name}: cannot run: {error}", file=sys.stderr)
        except (Failed, OSError) as error:
            print(f"{model.folder.name}: FAILED: {error}", file=sys.stderr)
            failures += 1
    print_table(models)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
