#!/usr/bin/env bash
# Builds the fuzz targets from $SRC/gridfuzz into $OUT, for ClusterFuzzLite or OSS-Fuzz.
set -euo pipefail
cd "$SRC/gridfuzz"

# These targets run away from the checkout, so they need the corpus as it is now built in.
touch src/lib.rs
# A hosted build keeps its sanitizer, which the wrapper of .cargo/fuzzing would take off.
export RUSTC_WRAPPER=
# -O alone would turn the overflow checks off.
cargo fuzz build -O --debug-assertions
# `plain` is only an example, and would take time from the others.
for target in $(cargo fuzz list | grep -vx plain); do
    cp "${CARGO_TARGET_DIR:-target}"/*/release/"$target" "$OUT/"
done

# The targets of the built-in problems have their seeds built in.
zip -qj "$OUT/description_seed_corpus.zip" examples/*/*.txt
