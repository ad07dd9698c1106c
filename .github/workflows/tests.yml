# The default tests on each system. On main, the site's workflow calls this, and waits for it.
name: Tests

on:
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    env:
      PYTHONUTF8: "1" # The tests read and write their own files as UTF-8.
    steps:
      - run: git config --global core.autocrlf false # Stored files are compared byte for byte.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx install uv
      - run: uv run --locked pytest
