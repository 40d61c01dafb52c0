name: CI

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

env:
  EMSCRIPTEN_VERSION: 4.0.9

jobs:
  # Lints, the rendered tests, the release export and the Linux zip.
  debian:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run

  # The official engine on each system. These runners cannot be relied on for OpenGL.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        godot: [4.6.3-stable, 4.7-stable]
    runs-on: ${{ matrix.os }}
    env:
      HEFT_GODOT_RELEASE: ${{ matrix.godot }}
      HEFT_NO_RENDER: "1"
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo xtask test

  # The suites need 4.6, so the oldest engine plays and exports a new game instead.
  oldest:
    runs-on: ubuntu-latest
    env:
      HEFT_GODOT_RELEASE: 4.3-stable
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchains
      - run: cargo xtask package --targets linux-x86_64 --verify

  csharp:
    runs-on: ubuntu-latest
    env:
      HEFT_GODOT_RELEASE: 4.6.3-stable
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - run: rustup update stable --no-self-update
      - name: Get the .NET build of Godot
        working-directory: ${{ runner.temp }}
        run: |
          name="Godot_v${HEFT_GODOT_RELEASE}_mono_linux"
          curl -fLO "https://github.com/godotengine/godot-builds/releases/download/$HEFT_GODOT_RELEASE/${name}_x86_64.zip"
          unzip -q "${name}_x86_64.zip"
          echo "GODOT_DOTNET=$PWD/${name}_x86_64/$name.x86_64" >> "$GITHUB_ENV"
      - run: cargo xtask csharp

  web:
    runs-on: ubuntu-latest
    env:
      HEFT_GODOT_RELEASE: 4.6.3-stable
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchains
      - run: cargo xtask check --targets android,ios
      - run: cargo xtask test --web
      - run: cargo xtask package --targets linux-x86_64,web --verify
      - run: cargo xtask demo --web --no-serve
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/web

  pages:
    if: github.event_name == 'push'
    needs: [debian, web]
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  # On a Mac, which has Xcode for iOS. The runner's image has the Android NDK too.
  release:
    if: github.event_name == 'release'
    needs: [debian, test, oldest, csharp, web]
    runs-on: macos-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/toolchains
      - run: cargo xtask package --targets all
      - run: gh release upload "$TAG" dist/heft-*.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
