name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: swift:6.3-bookworm
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update && apt-get install -y make
      - run: .ci/run

  macos:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v4
      - run: make verify
      - run: make install PREFIX="$RUNNER_TEMP/prefix" && echo "$RUNNER_TEMP/prefix/bin" >> "$GITHUB_PATH"
      - name: Run the Action, which must find the example's bug
        id: example
        continue-on-error: true
        uses: ./
        with: {paths: specs/examples/chat-app, base: none, sarif-file: example.sarif}
      - run: test "${{ steps.example.outcome }}" = failure && grep -q unreadable-as-absent example.sarif
      - run: make test
