name: CI

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  # Lints, the rendered tests, the release export and the Linux zip.
  debian:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # The official engine on each system. These runners cannot be relied on for OpenGL.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      HEFT_NO_RENDER: "1"
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo xtask test

  release:
    if: github.event_name == 'release'
    needs: [debian, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install --requirement .ci/requirements.txt
      - run: rustup update stable --no-self-update
      - run: rustup target add x86_64-pc-windows-gnu aarch64-apple-darwin x86_64-apple-darwin
      - run: cargo xtask package
      - run: gh release upload "$TAG" dist/heft-*.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
