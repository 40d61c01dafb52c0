name: Toolchains
description: Installs what `cargo xtask package` needs, apart from Xcode and the Android NDK.

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.12"
    - shell: bash
      run: |
        pip install --requirement .ci/requirements.txt
        rustup update stable --no-self-update
        rustup component add clippy rust-src
        git clone --depth 1 https://github.com/emscripten-core/emsdk "$RUNNER_TEMP/emsdk"
        "$RUNNER_TEMP/emsdk/emsdk" install "$EMSCRIPTEN_VERSION"
        "$RUNNER_TEMP/emsdk/emsdk" activate "$EMSCRIPTEN_VERSION"
        echo "$RUNNER_TEMP/emsdk/upstream/emscripten" >> "$GITHUB_PATH"
