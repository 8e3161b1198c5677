name: Test

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.os }}, Node ${{ matrix.node }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, node: "20.19" }
          - { os: ubuntu-24.04, node: current }
          - { os: ubuntu-24.04-arm, node: lts/* }
          - { os: macos-26, node: lts/* }
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm

      - name: Test on Linux
        if: runner.os == 'Linux'
        run: bash .ci/run

      # The image has the compilers, Java, Python and Rust.
      - name: Install the tools for macOS
        if: runner.os == 'macOS'
        run: |
          brew install redis
          [ -d '/Applications/Google Chrome.app' ] || brew install --cask google-chrome
          [ -d /Applications/Firefox.app ] || brew install --cask firefox
      - name: Test on macOS
        if: runner.os == 'macOS'
        run: |
          npm ci --ignore-scripts
          npm test
          npm run test:slow
