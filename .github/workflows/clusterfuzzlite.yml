name: ClusterFuzzLite

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions: read-all

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      # Pruning goes through what the night's batch has added, so it waits for that.
      max-parallel: 1
      matrix:
        mode: ${{ fromJSON(github.event_name == 'schedule' && '["batch", "prune"]' || '["code-change"]') }}
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: rust
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          language: rust
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: ${{ matrix.mode }}
          # Shared between the targets.
          fuzz-seconds: ${{ matrix.mode == 'batch' && 3600 || 600 }}
