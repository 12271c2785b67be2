"""Runs the tools that the benchmarks of whole models compare."""

import re
import subprocess
from pathlib import Path

TIMEOUT_SECONDS = 1800


class Failed(Exception):
    """A tool refused a program; the text is its first error."""


class Unrunnable(Failed):
    """The model as given cannot run here, so there is nothing to compare."""


def call(*command: str | Path) -> str:
    tool = Path(command[0]).name
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Failed(f"{tool} took over {TIMEOUT_SECONDS} s") from error
    if done.returncode:
        errors = re.findall("error: (.*)", done.stderr) or [f"exit status {done.returncode}"]
        raise Failed(f"{tool}: {errors[0][:200]}")
    return done.stdout
