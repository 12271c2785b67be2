"""Checks that each folder includes only itself and folders in lower rows, and that only mlir/ uses MLIR."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROWS = ["base", "ir egraph", "kernels extract", "mlir rules cost store", "pipeline", "cli"]
ROW_OF = {folder: row for row, folders in enumerate(ROWS) for folder in folders.split()}
INCLUDE = re.compile(r'\s*#\s*include\s*(?:"|<(?=mlir-c/))([^/"]+)/')


def may_include(path: Path, included: str) -> bool:
    folder = path.parts[0]
    if included == "mlir-c":
        return folder == "mlir"
    if (folder, included) == ("extract", "ir"):
        return False
    return included == folder or ROW_OF.get(included, len(ROWS)) < ROW_OF[folder]


def violations() -> Iterator[str]:
    for path in sorted(path for folder in ROW_OF for path in Path(folder).rglob("*.[ch]")):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            match = INCLUDE.match(line)
            if match and not may_include(path, match[1]):
                yield f"{path}:{number}: error: {path.parts[0]}/ must not include {match[1]}/"


if __name__ == "__main__":
    sys.exit("\n".join(violations()) or 0)
