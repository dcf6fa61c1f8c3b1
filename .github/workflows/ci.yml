# This workflow has not yet run on GitHub. The script that it calls has run on Linux alone.
name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        node: ["20.5", latest]
    runs-on: ${{ matrix.os }}
    # On Ubuntu the browsers are snaps, so Linux runs in a container of Debian, whose packages .ci/run installs.
    container: ${{ matrix.os == 'ubuntu-latest' && 'buildpack-deps:bookworm' || '' }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - if: runner.os == 'macOS'
        run: |
          brew install redis
          echo "CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" >> "$GITHUB_ENV"
      - run: .ci/run
