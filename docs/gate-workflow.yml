# plylab's regression gate for GitHub Actions. Copy it to .github/workflows/gate.yml, and set the three values in `env`.
#
# The main branch's records go to the branch gh-pages: history.csv for `plylab report`, and the charts of
# github-action-benchmark in dev/bench/. If there is no such branch, make it once:
#
#     git switch --orphan gh-pages
#     git commit --allow-empty -m "Start the gate's records"
#     git push origin gh-pages
name: Gate

on:
  # Not pull_request_target, which would run a fork's code with this repository's secrets.
  pull_request:
  push:
    branches: [main]

permissions: {}

# Runs on the main branch take turns, since each adds to the history that the last one left.
concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  # Your crate that calls plylab::main.
  PACKAGE: plylab
  EXPERIMENT: experiments/regression.toml
  BASELINE: results/baseline/regression.csv

jobs:
  # It builds and runs the code under review, so it can only read.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Fetch the history
        if: github.event_name == 'push'
        uses: actions/checkout@v6
        with:
          ref: gh-pages
          path: gate-records
          persist-credentials: false

      - name: Check against the baseline
        run: |
          options=(--baseline "$BASELINE" --summary "$GITHUB_STEP_SUMMARY" --benchmark gate-records/benchmark.json)
          if [[ $GITHUB_EVENT_NAME == push ]]; then
            options+=(--record gate-records/history.csv --commit "${GITHUB_SHA::12}")
          fi
          cargo run --locked --release --package "$PACKAGE" -- check "$EXPERIMENT" "${options[@]}"

      - if: github.event_name == 'push'
        uses: actions/upload-artifact@v7
        with:
          name: gate-records
          path: |
            gate-records/benchmark.json
            gate-records/history.csv
          if-no-files-found: error
          overwrite: true

  # It can write, so it runs for no pull request, and builds nothing.
  record:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          ref: gh-pages

      - uses: actions/download-artifact@v7
        with:
          name: gate-records
          path: ${{ runner.temp }}/gate-records

      # It commits to the branch that is checked out above. The next step pushes.
      - uses: benchmark-action/github-action-benchmark@v1
        with:
          name: plylab gate
          tool: customSmallerIsBetter
          output-file-path: ${{ runner.temp }}/gate-records/benchmark.json
          skip-fetch-gh-pages: true

      - name: Push the history and the charts
        run: |
          # An old run of this job, started again by hand, would drop the later records.
          if [[ -f history.csv ]]; then
            cmp --bytes="$(wc -c <history.csv)" history.csv "$RUNNER_TEMP/gate-records/history.csv"
          fi
          cp "$RUNNER_TEMP/gate-records/history.csv" history.csv
          git add history.csv
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --allow-empty --message "Record $GITHUB_SHA"
          git push origin gh-pages
