#!/usr/bin/env bash
# Hunts each bug of examples/crates on several seeds, with gridfuzz's search and with plain random inputs.
# Prints how often it was found, and the medians of the seconds and of the cells in the report.
set -euo pipefail
cd "$(dirname "$0")/../examples/crates"
seeds=${1:-10}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

built() { cargo test --locked --lib --no-run "$@" 2>&1 | sed -n 's/.*Executable.*(\(.*\))/\1/p'; }
declare -A tests
tests[gridfuzz]=$(built)
tests[plain]=$(RUSTFLAGS="--cfg plain_stress" built --target-dir target/plain)
median() { cut -d' ' -f"$1" "$scratch/finds" | sort -g | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

echo "| bug | search | found, of $seeds | seconds | cells |"
for bug in $("${tests[gridfuzz]}" --list | sed -n 's/: test$//p'); do
    for search in gridfuzz plain; do
        : >"$scratch/finds"
        for seed in $(seq "$seeds"); do
            # A new corpus each time, or the last find would be replayed.
            GRIDFUZZ_CORPUS=$(mktemp -d -p "$scratch") GRIDFUZZ_SEED=$seed \
                "${tests[$search]}" --exact "$bug" --nocapture >"$scratch/log" 2>&1 || true
            cells=$(sed -n 's/.* this \([0-9]*\)×\([0-9]*\) grid.*/\1 * \2/p' "$scratch/log" | head -n 1)
            seconds=$(sed -n 's/.*finished in \(.*\)s/\1/p' "$scratch/log")
            [[ -z $cells ]] || echo "$seconds $((cells))" >>"$scratch/finds"
        done
        echo "| $bug | $search | $(wc -l <"$scratch/finds") | $(median 1) | $(median 2) |"
    done
done
