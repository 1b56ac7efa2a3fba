"""Measures the literal `cargo fuzz run` in fresh clones of a commit.

It counts the grids that a target checks, in the quick build and in cargo-fuzz's own by turns. Then it times the
hunt for each known mistake.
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
SEEDS = range(1, 4)
SECONDS_OF_A_RUN = 10
SECONDS_OF_A_HUNT = 60


def check_out(commit: str, folder: Path) -> None:
    root = Path(__file__).resolve().parent.parent
    revision = subprocess.check_output(["git", "rev-parse", commit], cwd=root, text=True).strip()
    subprocess.run(["git", "clone", "--quiet", root, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", revision], cwd=folder, check=True)


def variables_for(checkout: Path) -> dict[str, str]:
    """With no wrapper, a checkout gets cargo-fuzz's own build."""
    return {**os.environ, "RUSTC_WRAPPER": ""} if checkout.name == "own" else dict(os.environ)


def clone(commit: str, folder: Path) -> Path:
    """Builds the commit, with one more edge case that does nothing but count full-size grids."""
    check_out(commit, folder)
    for problem, cells in FULL_SIZE.items():
        edges = next(folder.glob(f"src/**/{problem}/edges.rs"))
        edge = (
            f'Edge {{ name: "counted", about: "Full.", shown_by: |it, _| it.area() == {cells} }},'
        )
        edges.write_text(edges.read_text().replace("= &[", f"= &[{edge}", 1))
    variables = variables_for(folder)
    subprocess.run(["cargo", "fuzz", "build"], cwd=folder, env=variables, check=True)
    return folder


def fuzz(checkout: Path, problem: str, flags: list[str], mistake: str = "") -> str:
    """Gives all that a run prints. libFuzzer starts with none of its own inputs."""
    with tempfile.TemporaryDirectory() as inputs:
        command = ["cargo", "fuzz", "run", problem, inputs, "--", *flags]
        variables = {**variables_for(checkout), "GRIDFUZZ_MISTAKE": mistake, "GRIDFUZZ_CORPUS": ""}
        ran = subprocess.run(command, cwd=checkout, env=variables, capture_output=True, check=False)
    return ran.stderr.decode(errors="replace")


def count_grids(checkout: Path, problem: str, seed: int) -> tuple[int, int]:
    """Gives how many grids a run checks, and how many of them are of full size."""
    flags = [f"-seed={seed}", f"-max_total_time={SECONDS_OF_A_RUN}", "-verbosity=1"]
    log = fuzz(checkout, problem, flags).replace(",", "")
    grids = re.findall(r": pass: (\d+) grids", log, re.MULTILINE)[-1]
    full = re.findall(r"^ +counted +(\d*)", log, re.MULTILINE)[-1]
    return int(grids), int(full or 0)


def hunt(checkout: Path, problem: str, mistake: str, seed: int) -> float:
    """Gives the seconds from the target's start to its first failure."""
    flags = [f"-seed={seed}", f"-max_total_time={SECONDS_OF_A_HUNT}"]
    log = fuzz(checkout, problem, flags, mistake)
    found = re.search(r"failure after ([\d.]+) s", log)
    return float(found[1]) if found and f"{problem}: {mistake} " in log else math.inf


def compare_counts(own: Path, quick: Path) -> None:
    print("| target | grids: own | quick | ratio | of full size: own | quick | ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for problem in FULL_SIZE:
        old, new = [], []
        for seed in SEEDS:
            old.append(count_grids(own, problem, seed))
            new.append(count_grids(quick, problem, seed))
        row = f"| {problem} |"
        for old_counts, new_counts in zip(zip(*old), zip(*new)):
            one, other = statistics.median(old_counts), statistics.median(new_counts)
            row += f" {one:,} | {other:,} | {other / max(one, 1):.1f} |"
        print(row, flush=True)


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
    parser.add_argument("commit", nargs="?", default="HEAD")
    commit = parser.parse_args().commit
    os.environ.pop("CARGO_TARGET_DIR", None)
    with tempfile.TemporaryDirectory() as scratch:
        own, quick = (clone(commit, Path(scratch, name)) for name in ("own", "quick"))
        compare_counts(own, quick)
        hunt_all(quick)


if __name__ == "__main__":
    main()
