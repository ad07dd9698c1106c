# The default tests on each system. The site's workflow calls this for Linux alone, and waits for it.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  workflow_call:
    inputs:
      systems:
        description: The runners, as a JSON list
        type: string
        required: true

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: ${{ fromJSON(inputs.systems || '["ubuntu-latest", "macos-latest", "windows-latest"]') }}
    runs-on: ${{ matrix.system }}
    env:
      PYTHONUTF8: "1" # The tests read and write their own files as UTF-8.
    steps:
      - run: git config --global core.autocrlf false # Stored files are compared byte for byte.
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx install uv
      - run: uv sync --locked
      - if: runner.os == 'Linux'
        run: |
          uv run ruff check .
          uv run ruff format --check .
          uv run mypy
      - run: uv run playwright install --with-deps chromium
      - run: uv run pytest
