"""Times whole f32 models: as given, after MLIR's greedy layout passes, and after `packsat opt`.

With --shared, the models are those of FOLDER/models, made ready by FOLDER/tools/prepare-model, and
FOLDER/tools/greedy supplies the rivals. Without it, three generated models are compared with their inputs.
"""

import argparse
import itertools
import json
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools import Failed, Unrunnable, call

GENERATOR = Path(__file__).resolve().parents[1] / "corpus/generate.py"
GENERATED = {
    "mlp": "mlp --layers 3 --batch 256 --width 1024",
    "encoder": "encoder",
    "cnn": "cnn --width 64 --image 56",
}
GREEDY_SETTINGS = [
    f"--conv --tiles {tiles}{propagation}{fusion}"
    for tiles, propagation, fusion in itertools.product(
        ["32,32,32", "16,16,1", "8,32,1"], ["", " --no-propagate"], ["", " --fuse"]
    )
]
HEADING = f"{'model (ms)':26}     input     rival       opt     floor speed-up   peak   error  best rival"
FINALISTS, ROUNDS = 2, 3


@dataclass
class Row:
    name: str
    original: float
    rival: float  # the fastest of the input and greedy's settings
    rival_name: str
    optimized: float
    predicted: float
    floor: float
    peak_share: float

    def __str__(self) -> str:
        times = "".join(
            f"{1e3 * time:10.3f}" for time in (self.original, self.rival, self.optimized, self.floor)
        )
        return (
            f"{self.name:26}{times}{self.rival / self.optimized:8.2f}x{self.peak_share:7.0%}"
            f"{self.predicted / self.optimized - 1:+8.1%}  {self.rival_name}"
        )


@dataclass
class Bench:
    packsat: Path
    shared: Path | None
    folder: Path

    def time(self, program: Path, *options: str) -> dict[str, float]:
        figures: dict[str, float] = json.loads(call(self.packsat, "run", program, "--time", *options))
        return figures

    def seconds(self, program: Path) -> float:
        return self.time(program, "--seconds=0.2", "--profile=bytes")["seconds"]

    def write(self, name: str, text: str) -> Path:
        path = self.folder / f"{name}.mlir"
        path.write_text(text)
        return path

    def names(self) -> list[str]:
        if not self.shared:
            return list(GENERATED)
        # Contractions on other element types have other peaks.
        other = re.compile(r"linalg\.\w*(matmul|conv)\w*.* ins\([^:]*: tensor<[\dx?]*(bf16|f16|i8|i32)>")
        paths = sorted((self.shared / "models").glob("*.mlir"))
        return [
            path.stem
            for path in paths
            if not re.search("bf16|int8", path.stem) and not other.search(path.read_text())
        ]

    def prepare(self, name: str) -> Path:
        if self.shared:
            return self.write(
                name, call(self.shared / "tools/prepare-model", self.shared / f"models/{name}.mlir")
            )
        return self.write(name, call(sys.executable, GENERATOR, *GENERATED[name].split()))

    def rivals(self, model: Path) -> Iterator[tuple[float, str, Path]]:
        """Each distinct program that greedy makes of the model, with a first timing."""
        if not self.shared:
            return
        seen: set[str] = set()
        for setting in GREEDY_SETTINGS:
            try:
                text = call(self.shared / "tools/greedy", *setting.split(), model)
                if text not in seen:
                    seen.add(text)
                    program = self.write(f"greedy{len(seen)}", text)
                    yield self.seconds(program), f"greedy {setting}", program
            except Failed as error:
                print(f"  {model.stem}, greedy {setting}: {error}", file=sys.stderr)

    def measure(self, name: str) -> Row:
        model, optimized = self.prepare(name), self.folder / "optimized.mlir"
        try:
            limits = self.time(model, "--floor", "--seconds=0", "--profile=bytes")
        except Failed as error:
            raise Unrunnable(error) from error
        call(self.packsat, "opt", model, "-o", optimized)
        call(self.packsat, "run", model, "--compare", optimized)
        programs = {label: path for _, label, path in sorted(self.rivals(model))[:FINALISTS]}
        programs |= {"input": model, "opt": optimized}
        # The finalists take turns, so that a slow spell of the machine favours none.
        rounds = [{label: self.seconds(path) for label, path in programs.items()} for _ in range(ROUNDS)]
        best = {label: min(times[label] for times in rounds) for label in programs}
        ours = best.pop("opt")
        rival = min(best, key=best.__getitem__)
        predicted = self.time(optimized, "--seconds=0")["predicted_seconds"]
        share = limits["flops"] / ours / limits["peak_flops"]
        return Row(name, best["input"], best[rival], rival, ours, predicted, limits["floor_seconds"], share)

    def two_thread_speedup(self) -> float:
        """Of an encoder layer, optimized for each thread count."""
        model = self.write("encoder", call(sys.executable, GENERATOR, "encoder"))
        seconds = []
        for threads in ["--threads=1", "--threads=2"]:
            optimized = self.write("optimized", call(self.packsat, "opt", model, threads))
            seconds.append(self.time(optimized, threads, "--profile=bytes")["seconds"])
        return seconds[0] / seconds[1]


def summarize(rows: list[Row]) -> None:
    speedups = [row.rival / row.optimized for row in rows]
    mean = statistics.geometric_mean(speedups)
    print(f"\nspeed-up over the best rival: geometric mean {mean:.2f}x, least {min(speedups):.2f}x")
    shares = [row.peak_share for row in rows if row.peak_share]
    if shares:
        print(f"share of FMA peak: geometric mean {statistics.geometric_mean(shares):.0%}")
    errors = [abs(row.predicted / row.optimized - 1) for row in rows]
    print(f"prediction error: median {statistics.median(errors):.1%}, largest {max(errors):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packsat", type=Path, default=Path("build/packsat"))
    parser.add_argument("--shared", type=Path, metavar="FOLDER")
    parser.add_argument("models", nargs="*", help="names without .mlir (default: all in f32)")
    options = parser.parse_args()
    rows, failures = [], 0
    print(HEADING)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.packsat.resolve(), options.shared, Path(folder))
        for name in options.models or bench.names():
            try:
                rows.append(bench.measure(name))
                print(rows[-1], flush=True)
            except Unrunnable as error:
                print(f"{name:26}cannot run: {error}", flush=True)
            except Failed as error:
                print(f"{name:26}FAILED: {error}", flush=True)
                failures += 1
        if rows:
            summarize(rows)
        if not options.models:
            print(f"two threads on an encoder layer: {bench.two_thread_speedup():.2f}x")
    sys.exit(failures > 0 or not rows)


if __name__ == "__main__":
    main()
