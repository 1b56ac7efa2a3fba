name: ClusterFuzzLite

on:
  pull_request:
  schedule:
    # Both upload an artifact of the same name, which GitHub refuses within one run.
    - cron: "17 3 * * *" # batch
    - cron: "17 6 * * *" # prune what the batch has added

permissions: read-all

jobs:
  fuzz:
    runs-on: ubuntu-latest
    env:
      MODE: ${{ github.event_name != 'schedule' && 'code-change' || github.event.schedule == '17 3 * * *' && 'batch' || 'prune' }}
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
          mode: ${{ env.MODE }}
          # Shared between the targets.
          fuzz-seconds: ${{ env.MODE == 'batch' && 3600 || 600 }}
