"""Checks packsat against the conformance material. Each failure prints the commands that reproduce it.

suites:
  cases        reach their best form        families    write no more than greedy
  traps        right under --exact          upstream    right under --exact, or valid
  traps-host, upstream-host                 the same, with the host's profile
  models       go through as published      agree       compute the same, with data
  search       saturated, near the bound, reproducible, and nothing to gain twice
  greedy       move and cost less than greedy's best setting
  proofs       of the cases and of greedy's rewrites, which opt must match in cost, and of no trap
  random       programs compute the same under upstream's compiler (only with --slow)
  saturation   node counts                  extraction  valid answers and bounds
"""

import argparse
import re
import shutil
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

import egraph_checks
import model_checks
import program_checks
import proof_checks
import random_checks
from harness import Bench, Check, Failure, Places


@dataclass(frozen=True)
class Outcome:
    check: Check
    passed: bool
    seconds: float
    text: str


def perform(places: Places, check: Check) -> Outcome:
    bench, start = Bench(places, check.name), time.monotonic()
    try:
        figures = check.run(bench)
    except (Failure, OSError, ValueError, KeyError) as error:
        reason = str(error) if isinstance(error, Failure) else repr(error)
        commands = "".join(f"\n    {command}" for command in bench.transcript)
        return Outcome(check, False, time.monotonic() - start, f"FAIL {check.name}: {reason}{commands}")
    shutil.rmtree(bench.folder)
    return Outcome(check, True, time.monotonic() - start, f"ok   {check.name}: {figures}" if figures else "")


def perform_all(places: Places, checks: list[Check], workers: int) -> list[Outcome]:
    outcomes = []
    pool = ThreadPoolExecutor(workers)
    try:
        for future in as_completed([pool.submit(perform, places, check) for check in checks]):
            outcomes.append(outcome := future.result())
            if outcome.text:
                print(outcome.text, flush=True)
            if sys.stdout.isatty():
                print(f"{len(outcomes)}/{len(checks)}", end="\r", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return outcomes


def export_host_profile(bench: Bench) -> None:
    bench.places.host_profile.unlink(missing_ok=True)
    bench.run(bench.places.build / "packsat", "tune", "--seconds", "30", "-o", bench.places.host_profile)


def select(places: Places, options: argparse.Namespace) -> list[Check]:
    chosen = [
        check
        for module in (model_checks, program_checks, proof_checks, random_checks, egraph_checks)
        for check in module.checks(places)
        if (options.slow or not check.slow)
        and (not options.suites or check.suite in options.suites)
        and re.search(options.filter, check.name)
    ]
    names = {check.name for check in chosen}
    return [check for check in chosen if names.issuperset(check.after)]


def summarize(outcomes: list[Outcome]) -> int:
    for suite in sorted({outcome.check.suite for outcome in outcomes}):
        own = [outcome for outcome in outcomes if outcome.check.suite == suite]
        passed, seconds = sum(outcome.passed for outcome in own), sum(outcome.seconds for outcome in own)
        print(f"{suite:14}{passed:4} of {len(own):<4}{seconds:6.0f} s")
    counts = Counter(outcome.passed for outcome in outcomes)
    print(f"{counts[True]} passed, {counts[False]} failed")
    return 1 if counts[False] else 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="default: all")
    parser.add_argument("--shared", type=Path, required=True, help="the folder of material")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder of the programs")
    parser.add_argument("-k", "--filter", default="", metavar="REGEX", help="only checks whose name matches")
    parser.add_argument("-j", "--workers", type=int, default=3, help="one often waits for the disk")
    parser.add_argument(
        "--slow", action="store_true", help="also run the large models with data, and the random programs"
    )
    parser.add_argument(
        "--profile", type=Path, metavar="FILE", help="a host profile, in place of tuning afresh"
    )
    options = parser.parse_args()
    if not (options.shared / "tools").is_dir():
        parser.error(f"{options.shared} does not hold the conformance material")
    places = Places(options.shared, options.build, options.profile or options.build / "conformance/host.json")
    checks = select(places, options)
    if not checks or set(options.suites) - {check.suite for check in checks}:
        parser.error("no check is selected, or none in one of the suites; --help lists them")
    outcomes = []
    if not options.profile and any(check.needs_host_profile for check in checks):
        # Timing must not run beside other work.
        outcomes += perform_all(places, [Check("tune", export_host_profile)], 1)
    outcomes += perform_all(places, [check for check in checks if not check.after], options.workers)
    outcomes += perform_all(places, [check for check in checks if check.after], 1)
    return summarize(outcomes)


if __name__ == "__main__":
    sys.exit(main())
