"""What every check has: a folder of its own, the tools, and a transcript that reproduces it."""

import hashlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Word = str | Path
COMMAND_SECONDS = 900
OPTIMIZE_SECONDS = 120


class Failure(Exception):
    pass


def require(condition: bool, message: str) -> None:
    if not condition:
        raise Failure(message)


@dataclass(frozen=True)
class Places:
    shared: Path
    build: Path
    host_profile: Path
    generic_forms: dict[tuple[bytes, tuple[str, ...]], str] = field(default_factory=dict)

    @property
    def results(self) -> Path:
        return self.build / "conformance"


class Bench:
    """Runs one check's commands. Files stay behind only if the check fails."""

    def __init__(self, places: Places, name: str) -> None:
        self.places = places
        self.folder = places.results / name
        self.errors = self.folder / "stderr"
        self.transcript: list[str] = []
        self.peak_bytes = 0
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)

    def record(self, command: Sequence[Word], output: Path | None) -> None:
        self.transcript.append(
            shlex.join(map(str, command)) + (f" > {shlex.quote(str(output))}" if output else "")
        )

    def run(self, *command: Word, output: Path | None = None, seconds: int = COMMAND_SECONDS) -> Path:
        """Returns the file with its standard output. Each command starts with an empty packsat cache."""
        self.record(command, output)
        output, cache = output or self.folder / "stdout", self.folder / "cache"
        shutil.rmtree(cache, ignore_errors=True)
        environment = os.environ | {"XDG_CACHE_HOME": str(cache.resolve())}
        with output.open("wb") as stdout, self.errors.open("wb") as stderr:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, env=environment
            )
        timer = threading.Timer(seconds, os.kill, [process.pid, signal.SIGALRM])
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        process.returncode = code = os.waitstatus_to_exitcode(status)
        self.peak_bytes = 1024 * usage.ru_maxrss
        require(code != -signal.SIGALRM, f"still running after {seconds} s")
        if code:
            said = self.errors.read_bytes()[:1500] or output.read_bytes()[:1500]
            ending = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            raise Failure(f"{ending}: {said.decode(errors='replace').strip()}")
        return output

    def tool(self, name: str, *arguments: Word, output: Path | None = None) -> Path:
        """Runs a reference tool, unless it has already succeeded on files with these very contents."""
        command = [self.places.shared / "tools" / name, *arguments]
        parts = [word.read_bytes() if isinstance(word, Path) else word.encode() for word in command]
        key = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
        known = self.places.results / "known" / key
        if not known.exists():
            draft = shutil.copyfile(self.run(*command, output=output), self.folder / "draft")
            known.parent.mkdir(exist_ok=True)
            draft.replace(known)
            return output or known
        self.record(command, output)
        return shutil.copyfile(known, output) if output else known

    def optimize(self, source: Path, *flags: Word, name: str = "optimized") -> Path:
        output = self.folder / f"{name}.mlir"
        self.run(self.places.build / "packsat", "opt", source, *flags, "-o", output, seconds=OPTIMIZE_SECONDS)
        return output

    def generic_form(self, program: Path, *passes: str) -> str:
        """Fails unless the program verifies. Several suites ask about the same text, which is run once."""
        flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic", "--mlir-print-local-scope"]
        key = (hashlib.sha256(program.read_bytes()).digest(), passes)
        forms = self.places.generic_forms
        if key not in forms:
            forms[key] = self.run("mlir-opt-22", *flags, *passes, program).read_text(errors="replace")
        return forms[key]

    def traffic(self, program: Path, *flags: str) -> dict[str, int]:
        counts: dict[str, int] = json.loads(self.tool("traffic", program, *flags).read_text())
        return counts


@dataclass(frozen=True)
class Check:
    name: str
    # Raises Failure, or returns a figure worth showing.
    run: Callable[[Bench], str | None]
    slow: bool = False
    needs_host_profile: bool = False
    # Runs after all others, and only if the checks with these names did.
    after: tuple[str, ...] = ()

    @property
    def suite(self) -> str:
        return self.name.partition("/")[0]


def read_table(path: Path) -> list[dict[str, str]]:
    header, *rows = (line.split("\t") for line in path.read_text().splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]
