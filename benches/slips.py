"""Fuzzes each solver of benches/slips in a fresh clone of a commit, two at a time.

A solver gives no hint. Each run starts from the commit's corpus, as a user's would.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from fuzzing import check_out

SLIPS = sorted(Path(__file__).resolve().parent.glob("slips/*_*.rs"))
PROBLEMS = {"forest": "i32", "matrix": "Vec<Vec<i32>>", "snakes": "i32"}
SECONDS = 60

TARGET = """#![no_main]
#![allow(dead_code)]
{modules}
static SOLVE: std::sync::LazyLock<fn(Vec<Vec<i32>>) -> {answer}> =
    std::sync::LazyLock::new(|| match std::env::var("SLIP").unwrap().as_str() {{
        {arms}
        _ => unreachable!(),
    }});
gridfuzz::fuzz_target!(gridfuzz::{problem}, |grid| SOLVE(grid));
"""


def build(commit: str, folder: Path) -> Path:
    """Puts the solvers in the place of each problem's own. A variable chooses among them."""
    check_out(commit, folder)
    for problem, answer in PROBLEMS.items():
        names = []
        for slip in SLIPS:
            if slip.name.startswith(problem):
                shutil.copy(slip, folder / "fuzz/fuzz_targets")
                names.append(slip.stem)
        source = TARGET.format(
            modules="".join(f"mod {name};" for name in names),
            arms="".join(f'"{name}" => {name}::solve,' for name in names),
            answer=answer,
            problem=problem.title(),
        )
        (folder / f"fuzz/fuzz_targets/{problem}.rs").write_text(source)
        subprocess.run(["cargo", "fuzz", "build", problem], cwd=folder, check=True)
    return folder


def hunt(slip: str, seed: int, checkout: Path) -> str:
    """Says how the slip was found, if it was."""
    with tempfile.TemporaryDirectory() as inputs, tempfile.TemporaryDirectory() as corpus:
        shutil.copytree(checkout / "corpus", corpus, dirs_exist_ok=True)
        flags = [f"-seed={seed}", f"-max_total_time={SECONDS}"]
        command = ["cargo", "fuzz", "run", slip.partition("_")[0], inputs, "--", *flags]
        variables = {**os.environ, "SLIP": slip, "GRIDFUZZ_CORPUS": corpus}
        ran = subprocess.run(command, cwd=checkout, env=variables, capture_output=True, check=False)
    log = ran.stderr.decode(errors="replace")
    if ran.returncode == 0:
        return "missed"
    found = re.search(r"failure after ([\d.]+) s", log)
    if not found:
        raise RuntimeError(log)
    stored = re.search(r"^ +from .*/(.*)\.txt", log, re.MULTILINE)
    return f"stored case {stored[1]}" if stored else f"{found[1]} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="HEAD")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ.pop("CARGO_TARGET_DIR", None)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        checkout = build(options.commit, Path(scratch, "clone"))
        names = [slip.stem for slip in SLIPS]
        results = pool.map(partial(hunt, seed=options.seed, checkout=checkout), names)
        print("| slip | found by |\n|---|--:|")
        for name, result in zip(names, results):
            print(f"| {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
