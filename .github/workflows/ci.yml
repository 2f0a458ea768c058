name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        node: [20, 22, 24, 26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/cache@v4
        with:
          path: .cache/models
          key: models-${{ hashFiles('src/embedding/model-files.ts') }}
      - run: npm ci --ignore-scripts
      - run: npm run lint
      # Tests that need the shared data or a Postgres server skip here, and say so. .ci/run runs them all.
      - run: npm test
