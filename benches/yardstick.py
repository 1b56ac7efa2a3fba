"""Measures how well `gridfuzz check` catches wrong solutions, beside a plain stress script.

A set is a folder of problems. Each has `problem.txt`, a `reference` and a `right` solution, any
`checker`, and wrong solutions. The set's `wrong.tsv` lists those under the headings `problem`, `file`,
`against` (`reference` or `right`) and, if any are needed, `flags`.
"""

from __future__ import annotations

import argparse
import csv
import json
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

# With this `--time`, a stored case gets 3 s.
REPLAY_TIME = "6"


@dataclass
class Solution:
    file: Path
    reference: Path
    flags: list[str]


@dataclass
class Result:
    verdict: str
    inputs: int
    seconds: float
    cells: int
    fails_a_replay: bool

    @property
    def is_caught(self) -> bool:
        return self.verdict not in ("pass", "inconclusive", "error")

    def columns(self) -> list[str]:
        cells = f"{self.cells:,}" if self.is_caught else ""
        return [self.verdict, f"{self.inputs:,}", f"{self.seconds:.1f}", cells]


def solution_named(problem: Path, stem: str) -> Path:
    files = list(problem.glob(f"{stem}.*"))
    if len(files) != 1:
        sys.exit(f"{problem} must have one file named {stem}, and has {len(files)}")
    return files[0]


def wrong_solutions(folder: Path) -> list[Solution]:
    solutions = []
    with open(folder / "wrong.tsv", encoding="utf-8-sig", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            problem = folder / row["problem"]
            reference = solution_named(problem, row["against"])
            flags = shlex.split(row.get("flags") or "")
            solutions.append(Solution(problem / row["file"], reference, flags))
    return solutions


def right_solutions(folder: Path) -> list[Solution]:
    problems = sorted(text.parent for text in folder.glob("*/problem.txt"))
    return [
        Solution(solution_named(problem, "right"), solution_named(problem, "reference"), [])
        for problem in problems
    ]


def check(gridfuzz: str, solution: Solution, flags: list[str]) -> Result:
    command = [gridfuzz, "check", str(solution.file), "--against", str(solution.reference)]
    command += ["--problem", str(solution.file.parent / "problem.txt"), "--json", *flags]
    for checker in solution.file.parent.glob("checker.*"):
        command += ["--checker", str(checker)]
    started = time.monotonic()
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.monotonic() - started
    if not ran.stdout:
        sys.exit(f"{shlex.join(command)} gave no report:\n{ran.stderr}")
    report = json.loads(ran.stdout)
    cells = sum(len(row) for row in report.get("input") or [])
    fails_a_replay = any(case["verdict"] == report["verdict"] for case in report["replayed"])
    return Result(report["verdict"], report["cases"], seconds, cells, fails_a_replay)


@cache
def seeded_corpus(gridfuzz: str, reference: Path, seed: int) -> tempfile.TemporaryDirectory[str]:
    corpus = tempfile.TemporaryDirectory()
    command = [gridfuzz, "corpus", "seed", str(reference.parent / "problem.txt")]
    command += ["--against", str(reference), "--corpus", corpus.name, "--seed", str(seed)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    return corpus


def check_on_seeded(gridfuzz: str, solution: Solution, seed: int) -> Result:
    """Counts a failure only if it is on a case of `corpus seed`, and not from the search after them."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(
            seeded_corpus(gridfuzz, solution.reference, seed).name, copy, dirs_exist_ok=True
        )
        result = check(gridfuzz, solution, ["--corpus", copy, "--time", REPLAY_TIME])
    return (
        result if result.fails_a_replay or not result.is_caught else replace(result, verdict="pass")
    )


def summary(name: str, results: list[Result]) -> str:
    caught = [result for result in results if result.is_caught]
    passed = sum(result.verdict == "pass" for result in results)
    text = f"{name}: {len(caught)} of {len(results)} fail, {passed} pass"
    if caught:
        inputs = statistics.median(result.inputs for result in caught)
        seconds = statistics.median(result.seconds for result in caught)
        cells = statistics.median(result.cells for result in caught)
        text += f"; the median failure: {inputs:,.0f} inputs, {seconds:.1f} s, {cells:,.0f} cells"
    return text


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, default=[Path(__file__).parent / "problems"])
    parser.add_argument("--gridfuzz", default="gridfuzz", help="the command to measure")
    parser.add_argument("--time", default="30", help="seconds for each search")
    parser.add_argument("--seeds", type=int, default=1, help="run seeds 1 to this")
    parser.add_argument("--jobs", type=int, default=1, help="how many to run at a time")
    parser.add_argument(
        "--only", choices=["check", "script", "seeded"], help="`seeded` is the set of `corpus seed`"
    )
    parser.add_argument("--right", action="store_true", help="run the right solutions instead")
    return parser.parse_args()


def main() -> None:
    chosen = options()
    searches = [chosen.only] if chosen.only else ["check", "script"]
    listed = right_solutions if chosen.right else wrong_solutions
    solutions = [solution for folder in chosen.sets for solution in listed(folder)]
    runs = [(solution, seed) for solution in solutions for seed in range(1, chosen.seeds + 1)]

    def measure(run: tuple[Solution, int]) -> list[Result]:
        solution, seed = run
        if chosen.only == "seeded":
            return [check_on_seeded(chosen.gridfuzz, solution, seed)]
        common = ["--seed", str(seed), "--time", chosen.time]
        flags = {"check": solution.flags, "script": ["--plain-stress"]}
        return [check(chosen.gridfuzz, solution, common + flags[search]) for search in searches]

    print("| solution | seed |", *(f"{search} | inputs | s | cells |" for search in searches))
    print("|---|--:|" + "---|--:|--:|--:|" * len(searches))
    rows = []
    with ThreadPoolExecutor(chosen.jobs) as pool:
        for (solution, seed), results in zip(runs, pool.map(measure, runs)):
            columns = [column for result in results for column in result.columns()]
            name = f"{solution.file.parent.name}/{solution.file.name}"
            print("|", " | ".join([name, str(seed), *columns]), "|", flush=True)
            rows.append(results)
    print()
    for index, search in enumerate(searches):
        print(summary(search, [results[index] for results in rows]))


if __name__ == "__main__":
    main()
