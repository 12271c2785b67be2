"""The three ways to run a model. Each can write its first result, and time its fastest call on one thread."""

import json
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy
import onnxruntime
from tools import call

LEAST_CALLS = 3


def input_options(inputs: list[Path]) -> list[str]:
    return [f"--input=@{path}" for path in inputs]


@dataclass
class Packsat:
    program: Path
    inputs: list[Path]
    seconds_at_peak: float = float("inf")  # of its multiply-adds, by the best peak seen in any timing

    def run(self, *options: str) -> str:
        return call("packsat", "run", self.program, "--profile=bytes", *input_options(self.inputs), *options)

    def write_result(self, path: Path) -> None:
        self.run(f"--output=@{path}")

    def seconds(self, budget: float) -> float:
        figures = json.loads(self.run("--time", "--floor", f"--seconds={budget}"))
        self.seconds_at_peak = min(self.seconds_at_peak, figures["flops"] / figures["peak_flops"])
        return float(figures["seconds"])


@dataclass
class Iree:
    module: Path
    function: str
    inputs: list[Path]
    result_count: int
    estimate: float = float("inf")

    def run(self, tool: str, *options: str) -> str:
        device = ["--device=local-sync", "--device_allocator=caching"]
        entry = [f"--module={self.module}", f"--function={self.function}"]
        return call(tool, *entry, *device, *input_options(self.inputs), *options)

    def write_result(self, path: Path) -> None:
        self.run("iree-run-module", f"--output=@{path}", *["--output="] * (self.result_count - 1))

    def seconds(self, budget: float) -> float:
        calls = max(LEAST_CALLS, min(1000, int(budget / self.estimate)))
        counts = ["--benchmark_min_time=1x", f"--benchmark_repetitions={calls}"]
        report = json.loads(self.run("iree-benchmark-module", "--benchmark_format=json", *counts))
        self.estimate = 1e-3 * min(float(row["real_time"]) for row in report["benchmarks"][:calls])
        return self.estimate


@dataclass
class OnnxRuntime:
    model: Path
    inputs: list[Path]

    @cached_property
    def session(self) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
        return onnxruntime.InferenceSession(self.model, options, ["CPUExecutionProvider"])

    @cached_property
    def feed(self) -> dict[str, Any]:
        arguments = self.session.get_inputs()
        return {each.name: numpy.load(path) for each, path in zip(arguments, self.inputs, strict=True)}

    def write_result(self, path: Path) -> None:
        numpy.save(path, self.session.run(None, self.feed)[0])

    def seconds(self, budget: float) -> float:
        session, feed = self.session, self.feed
        times: list[float] = []
        while len(times) < LEAST_CALLS or sum(times) < budget:
            start = time.perf_counter()
            session.run(None, feed)
            times.append(time.perf_counter() - start)
        return min(times)


Engine = Packsat | Iree | OnnxRuntime
