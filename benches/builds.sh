#!/usr/bin/env bash
# Times the builds that users wait for, each from nothing, in a fresh clone of each given commit.
# Usage: bash benches/builds.sh [COMMIT...]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=${KEEP_IN:-$(mktemp -d)}
[[ -n ${KEEP_IN:-} ]] || trap 'rm -rf "$scratch"' EXIT
unset CARGO_TARGET_DIR

# Prints a row with the wall and CPU seconds of a command, and what it printed only if it fails.
timed() {
    local TIMEFORMAT="| $commit | $1 | %0R | %0U | %0S |"
    time "${@:2}" >"$scratch/$commit.log" 2>&1 || { tail -n 40 "$scratch/$commit.log"; exit 1; }
}

echo '| commit | job | wall s | user s | system s |'
echo '|---|---|--:|--:|--:|'
for commit in "${@:-HEAD}"; do
    git clone --quiet "$root" "$scratch/$commit"
    cd "$scratch/$commit"
    git checkout --quiet "$(git -C "$root" rev-parse "$commit")"
    cargo fetch --quiet --locked

    timed 'first fuzz run' cargo fuzz run forest -- -runs=0
    sed -i '$a const _: () = ();' "$(git ls-files '*/forest/bfs.rs')"
    timed 'fuzz run after an edit' cargo fuzz run forest -- -runs=0
    cp corpus/forest/tree-at-origin.txt corpus/forest/saved.txt
    timed 'fuzz run after a saved case' cargo fuzz run forest -- -runs=0
    git reset --quiet --hard
    git clean --quiet -dfx

    timed 'install' cargo install --locked --path . --root "$scratch/$commit-installed"
    timed 'test: build' cargo test --no-run
    timed 'test: run' cargo test
    sed -i '$a const _: () = ();' "$(git ls-files '*/forest/bfs.rs')"
    timed 'test: build after an edit' cargo test --no-run
done
