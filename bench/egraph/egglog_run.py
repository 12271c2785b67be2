"""Runs one program in egglog, and prints its table sizes, seconds and memory as JSON.

Starting Python and importing egglog count towards neither the time nor the memory.
"""

import json
import re
import resource
import sys
import time
from importlib import import_module
from pathlib import Path


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    bindings = import_module("egglog.bindings")
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    idle = peak_megabytes()
    started = time.perf_counter()
    graph = bindings.EGraph()
    outputs = graph.run_program(*graph.parse_program(text))
    seconds = time.perf_counter() - started
    sizes = {name: int(count) for name, count in re.findall(r"([^\s():]+):? (\d+)", str(outputs[-1]))}
    print(json.dumps({"seconds": seconds, "megabytes": peak_megabytes() - idle, "sizes": sizes}))


if __name__ == "__main__":
    main()
