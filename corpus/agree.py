#!/usr/bin/env python3
"""Exits 1 unless two .npy files differ by at most 1e-4 of the expected one's largest magnitude."""

import argparse
import math
import sys
from pathlib import Path

import numpy

TOLERANCE = 1e-4


def relative_error(expected_path: Path, actual_path: Path) -> float:
    """Infinite if the shapes differ or a difference is not finite."""
    expected, actual = (numpy.load(path).astype(numpy.float64) for path in (expected_path, actual_path))
    if expected.shape != actual.shape:
        return math.inf
    difference = float(numpy.abs(expected - actual).max(initial=0))
    largest = float(numpy.abs(expected).max(initial=0))
    if not difference:
        return 0
    return difference / largest if largest and math.isfinite(difference) else math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", type=Path)
    parser.add_argument("actual", type=Path)
    options = parser.parse_args()
    try:
        error = relative_error(options.expected, options.actual)
    except (OSError, ValueError, EOFError) as problem:
        sys.exit(f"error: {problem}")
    print(f"they differ by {error:.1e} of the largest value")
    sys.exit(error > TOLERANCE)


if __name__ == "__main__":
    main()
