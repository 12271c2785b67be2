"""Optimizes an encoder layer, then runs it before and after. Usage: demo.py PACKSAT FOLDER"""

import json
import shlex
import struct
import subprocess
import sys
from array import array
from pathlib import Path

import generate

MODEL = "encoder --width 384 --heads 12 --sequence 128 --weights data"
TOLERANCE = 1e-4


def call(*command: str | Path) -> str:
    print("$", shlex.join(map(str, command)), flush=True)
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def run(packsat: str, program: Path) -> tuple[float, "array[float]"]:
    """The program's time in seconds, and its f32 result."""
    result = program.with_suffix(".npy")
    seconds = json.loads(call(packsat, "run", program, "--time", f"--output=@{result}"))["seconds"]
    data = result.read_bytes()
    (header_bytes,) = struct.unpack_from("<H", data, 8)
    return seconds, array("f", data[10 + header_bytes :])


def main(packsat: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    original, optimized = folder / "encoder.mlir", folder / "encoder.opt.mlir"
    print("$ corpus/generate.py", MODEL, "-o", shlex.quote(str(original)), flush=True)
    generate.main([*MODEL.split(), "-o", str(original)])
    call(packsat, "opt", original, "-o", optimized)
    (before, expected), (after, actual) = run(packsat, original), run(packsat, optimized)
    print(f"\nbefore  {1e3 * before:7.3f} ms\nafter   {1e3 * after:7.3f} ms  ({before / after:.2f}x)")
    largest = max(abs(value) for value in expected)
    errors = [abs(a - b) / largest for a, b in zip(expected, actual, strict=True)]
    if not all(error <= TOLERANCE for error in errors):
        sys.exit(f"The results DIFFER by more than {TOLERANCE:g} of the largest value.")
    print(f"The results agree, to {max(errors):.1e} of the largest value.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
