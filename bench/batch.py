"""Measures `packsat batch`, and disturbs it to see that nothing is lost. `packsat` must be on the path."""

import argparse
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROFILE = ROOT / "tests/lit/tune/Inputs/format-1.json"
Files = dict[Path, bytes]


def generate(count: int, folder: str = "in") -> None:
    """Distinct MLPs, encoders and CNNs, in equal parts."""
    sys.path.insert(0, str(ROOT / "corpus"))
    import generate as corpus

    for number in range(count):
        kind, size = ("mlp", "encoder", "cnn")[number % 3], number // 3
        shape = {
            "mlp": f"--layers {1 + size % 4} --batch {8 + size} --width {64 * (1 + size % 8)}",
            "encoder": f"--sequence {8 + size} --width {64 * (1 + size % 4)} --heads 4",
            "cnn": f"--width {8 * (1 + size % 8)} --image {7 + size // 8}",
        }[kind]
        Path(folder, kind).mkdir(parents=True, exist_ok=True)
        corpus.main([kind, *shape.split(), "-o", f"{folder}/{kind}/{size}.mlir"])


def batch(name: str, *options: str, source: str = "in") -> list[str]:
    return ["packsat", "batch", source, "-o", name, "--db", f"{name}.db", "--profile", str(PROFILE), *options]


def run(command: list[str]) -> None:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, f"{command} gave {result.returncode}: {result.stderr}"


def contents(folder: str) -> Files:
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def forget(name: str) -> None:
    shutil.rmtree(name, ignore_errors=True)
    for path in Path().glob(f"{name}.db*"):
        path.unlink()


def undisturbed(models: int) -> tuple[Files, float]:
    generate(models)
    start = time.monotonic()
    run(batch("calm", "-j2"))
    return contents("calm"), time.monotonic() - start


def finished(expected: Files) -> dict[Path, int]:
    """The records in `out` that are complete, and when they were written. No output may be wrong."""
    found = contents("out")
    assert all(data == expected[path] for path, data in found.items() if path.suffix == ".mlir")
    complete = [
        path for path, data in found.items() if path.parts[0] == ".packsat" and data == expected[path]
    ]
    return {path: Path("out", path).stat().st_mtime_ns for path in complete}


def resume(expected: Files, done: dict[Path, int]) -> None:
    run(batch("out", "-j2"))
    assert contents("out") == expected, "the resumed output differs"
    assert done.items() <= finished(expected).items(), "finished work was redone"
    run(["packsat", "db", "check", "--db", "out.db"])
    forget("out")


def kills(options: argparse.Namespace) -> None:
    expected, seconds = undisturbed(options.models)
    chance, killed, resumed = random.Random(1), 0, 0
    while killed < options.count:
        done: dict[Path, int] = {}
        for _ in range(min(chance.randint(1, 3), options.count - killed)):
            with subprocess.Popen(batch("out", "-j2"), stderr=subprocess.PIPE, start_new_session=True) as job:
                time.sleep(chance.uniform(0, seconds * (1 - len(done) / options.models)))
                chance.choice([os.kill, os.killpg])(job.pid, signal.SIGKILL)
                job.communicate()  # The pipe closes when the last worker has gone.
            killed += job.returncode == -signal.SIGKILL
            assert job.returncode in (0, -signal.SIGKILL)
            assert done.items() <= finished(expected).items(), "finished work was lost"
            done = finished(expected)
        resume(expected, done)
        resumed += 1
    print(f"{killed} kills, {resumed} resumed batches, all identical to an undisturbed one")


def failing_runs(step: int) -> Iterator[dict[str, str]]:
    run(["cc", "-shared", "-fPIC", str(ROOT / "tests/lit/batch/Inputs/failing_writes.c"), "-o", "failing.so"])
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    for first in itertools.count(1, step):
        for last in first, sys.maxsize:
            faults = {"FAIL_FIRST": str(first), "FAIL_LAST": str(last), "ASAN_OPTIONS": sanitizer}
            yield {**os.environ, **faults, "LD_PRELOAD": str(Path("failing.so").resolve())}


def writes(options: argparse.Namespace) -> None:
    expected, _ = undisturbed(options.models)
    runs = 0
    for environment in failing_runs(options.step):
        result = subprocess.run(batch("out"), env=environment, capture_output=True, text=True, check=False)
        if "injected" not in result.stderr:
            break
        assert "error:" in result.stderr if result.returncode == 1 else contents("out") == expected, result
        resume(expected, finished(expected))
        runs += 1
    print(f"{runs} batches with a failed write or a full disk, all identical once resumed")


def writers(options: argparse.Namespace) -> None:
    expected, _ = undisturbed(options.models)
    for commands in [batch("out")] * 8, [batch("out", "--shard", f"{i}/8") for i in range(8)]:
        jobs = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
        assert [job.wait() for job in jobs] == [0] * 8
        done = finished(expected)
        assert len(done) == options.models
        for path in Path("out").glob("summary-*"):
            path.unlink()
        resume(expected, done)
    print("8 writers of one folder and one database agree with one alone")


def measure(title: str, command: list[str]) -> float:
    start = time.monotonic()
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as job:
        _, status, usage = os.wait4(job.pid, 0)
    seconds = time.monotonic() - start
    assert status == 0
    print(f"{title:24} {seconds:6.2f} s, at most {usage.ru_maxrss / 1e3:.0f} MB in one process")
    return seconds


def speed(options: argparse.Namespace) -> None:
    generate(options.models // 10, "few")
    generate(options.models)
    measure(f"{options.models // 10} models, -j 1", batch("tenth", source="few"))
    measure(f"{options.models // 10} models, -j 2", batch("tenth-two", "-j2", source="few"))
    one = measure(f"{options.models} models, -j 1", batch("one"))
    two = measure(f"{options.models} models, -j 2", batch("two", "-j2"))
    again = measure("unchanged, again", batch("two", "-j2"))
    assert contents("one") == contents("two")
    print(f"-j 2 is {one / two:.2f}x as fast; the rerun takes {again / two:.1%} of that")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    trials = {trial.__name__: trial for trial in (speed, kills, writes, writers)}
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--models", type=int, default=6)
    parser.add_argument("--count", type=int, default=200, help="of kills")
    parser.add_argument("--step", type=int, default=1, help="between the writes that are made to fail")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        trials[options.trial](options)


if __name__ == "__main__":
    main()
