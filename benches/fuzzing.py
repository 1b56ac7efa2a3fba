"""Measures the literal `cargo fuzz run` in a fresh clone of each of two commits, taking turns.

It counts the grids that a target checks, and times the hunts for known mistakes: the slowest of forest
on both commits, and all of them on the second.
"""

from __future__ import annotations

import argparse
import math
import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

# The cells of each problem's largest grid.
FULL_SIZE = {"forest": 2500, "matrix": 10000, "snakes": 400}
SLOWEST = ["eight-bit-stamp", "six-rounds", "twenty-bit-total"]
SEEDS = range(1, 6)
SECONDS_OF_A_RUN = 10
SECONDS_OF_A_HUNT = 60


def check_out(commit: str, folder: Path) -> None:
    root = Path(__file__).resolve().parent.parent
    revision = subprocess.check_output(["git", "rev-parse", commit], cwd=root, text=True).strip()
    subprocess.run(["git", "clone", "--quiet", root, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", revision], cwd=folder, check=True)


def clone(commit: str, folder: Path) -> Path:
    """Builds the commit, with one more edge case that does nothing but count full-size grids."""
    check_out(commit, folder)
    for problem, cells in FULL_SIZE.items():
        edges = next(folder.glob(f"src/**/{problem}/edges.rs"))
        edge = (
            f'Edge {{ name: "counted", about: "Full.", shown_by: |it, _| it.area() == {cells} }},'
        )
        edges.write_text(edges.read_text().replace("= &[", f"= &[{edge}", 1))
    subprocess.run(["cargo", "fuzz", "build"], cwd=folder, check=True, capture_output=True)
    return folder


def fuzz(checkout: Path, problem: str, flags: list[str], mistake: str = "") -> str:
    """Gives all that a run prints. libFuzzer starts with none of its own inputs."""
    with tempfile.TemporaryDirectory() as inputs:
        command = ["cargo", "fuzz", "run", problem, inputs, "--", *flags]
        variables = {**os.environ, "GRIDFUZZ_MISTAKE": mistake, "GRIDFUZZ_CORPUS": ""}
        ran = subprocess.run(command, cwd=checkout, env=variables, capture_output=True, check=False)
    return ran.stderr.decode(errors="replace")


def count_grids(checkout: Path, problem: str, seed: int) -> tuple[int, int]:
    """Gives how many grids a run checks, and how many of them are of full size."""
    flags = [f"-seed={seed}", f"-max_total_time={SECONDS_OF_A_RUN}", "-verbosity=1"]
    log = fuzz(checkout, problem, flags).replace(",", "")
    grids = re.findall(r"^ +(\d+) grids checked", log, re.MULTILINE)[-1]
    full = re.findall(r"^ +counted +(\d*)", log, re.MULTILINE)[-1]
    return int(grids), int(full or 0)


def hunt(checkout: Path, problem: str, mistake: str, seed: int) -> float:
    """Gives the seconds from the target's start to its first failure."""
    flags = [f"-seed={seed}", f"-max_total_time={SECONDS_OF_A_HUNT}"]
    log = fuzz(checkout, problem, flags, mistake)
    found = re.search(r"failure after ([\d.]+) s", log)
    return float(found[1]) if found and f"{problem}: {mistake} " in log else math.inf


def compare_counts(before: Path, after: Path) -> None:
    print("| target | grids before | after | ratio | of full size before | after | ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for problem in FULL_SIZE:
        old, new = [], []
        for seed in SEEDS:
            old.append(count_grids(before, problem, seed))
            new.append(count_grids(after, problem, seed))
        row = f"| {problem} |"
        for old_counts, new_counts in zip(zip(*old), zip(*new)):
            one, other = statistics.median(old_counts), statistics.median(new_counts)
            row += f" {one:,} | {other:,} | {other / one:.1f} |"
        print(row, flush=True)


def compare_hunts(before: Path, after: Path) -> None:
    print("\n| mistake of forest | median s before | after | ratio |\n|---|--:|--:|--:|")
    for mistake in SLOWEST:
        old, new = [], []
        for seed in SEEDS:
            old.append(hunt(before, "forest", mistake, seed))
            new.append(hunt(after, "forest", mistake, seed))
        one, other = statistics.median(old), statistics.median(new)
        print(f"| {mistake} | {one:.2f} | {other:.2f} | {other / one:.2f} |", flush=True)


def hunt_all(checkout: Path) -> None:
    hunts = {}
    for problem in ["stones", *FULL_SIZE]:
        # An unknown name makes a target list the known ones.
        listing = fuzz(checkout, problem, [], "?").partition("It has:")[2]
        for mistake in re.findall(r"^  ([a-z][\w-]+) ", listing, re.MULTILINE):
            hunts[f"{problem} {mistake}"] = [hunt(checkout, problem, mistake, it) for it in SEEDS]
    times = [seconds for row in hunts.values() for seconds in row]
    print(f"\n{times.count(math.inf)} of {len(times)} hunts for {len(hunts)} mistakes missed.")
    medians = {name: statistics.median(row) for name, row in hunts.items()}
    print(f"The median mistake takes {statistics.median(medians.values()):.2f} s. The slowest:")
    for name in sorted(medians, key=lambda name: -medians[name])[:5]:
        print(f"{name}: median {medians[name]:.2f} s, longest {max(hunts[name]):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", help="a commit")
    parser.add_argument("after", help="a commit")
    commits = parser.parse_args()
    os.environ.pop("CARGO_TARGET_DIR", None)
    with tempfile.TemporaryDirectory() as scratch:
        before = clone(commits.before, Path(scratch, "before"))
        after = clone(commits.after, Path(scratch, "after"))
        compare_counts(before, after)
        compare_hunts(before, after)
        hunt_all(after)


if __name__ == "__main__":
    main()
