# Builds and tries all that a release is made of. The files are kept as artifacts of the run, and nothing is published.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: "0"

jobs:
  program:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # What is built in these images runs on any Linux with glibc 2.28 or later.
          - system: linux-x86_64
            runner: ubuntu-24.04
            image: quay.io/pypa/manylinux_2_28_x86_64
          - system: linux-aarch64
            runner: ubuntu-24.04-arm
            image: quay.io/pypa/manylinux_2_28_aarch64
          - system: macos-arm64
            runner: macos-26
          - system: macos-x86_64
            runner: macos-26-intel
          - system: windows-x86_64
            runner: windows-2025
            suffix: .exe
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    timeout-minutes: 60
    env:
      BINARY: target/release/hivestate${{ matrix.suffix }}
      # Otherwise the C libraries would be compiled for the runner's own macOS.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
      # Otherwise the program would need the Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - if: ${{ !matrix.image }}
        uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Use the image's Python, and give it rustup
        if: ${{ matrix.image }}
        run: |
          curl --proto '=https' --tlsv1.2 --fail --silent --show-error https://sh.rustup.rs |
            sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
          echo /opt/python/cp311-cp311/bin >>"$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update

      - name: Build the binary and the wheel
        run: cargo xtask wheel
      - name: Check that the tag is the version
        if: ${{ github.ref_type == 'tag' }}
        run: test "$("$BINARY" --version | cut -d ' ' -f 2)" = "${GITHUB_REF_NAME#v}"
      - name: Play the golden matches
        run: cargo xtask test golden
      - name: Try the wheel in a clean environment
        run: |
          python -m pip install pytest --constraint python/requirements.txt
          wheels=("$PWD"/target/wheels/*.whl)
          HIVESTATE="$PWD/$BINARY" HIVESTATE_WHEEL="${wheels[0]}" python -m pytest python/tests/test_wheel.py

      # An artifact forgets that a file may be run, and an archive does not.
      - name: Pack the binary with its licences
        env:
          NAME: hivestate-${{ matrix.system }}
        run: |
          mkdir -p "dist/$NAME"
          cp "$BINARY" LICENSE-APACHE LICENSE-MIT "dist/$NAME"
          tar -czf "dist/$NAME.tar.gz" -C dist "$NAME"
          cp target/wheels/*.whl dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*.tar.gz
            dist/*.whl
          if-no-files-found: error

  site-and-extension:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo xtask site
      - run: cargo xtask extension
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: target/site
          include-hidden-files: true
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: extension
          path: target/extension/hivestate.vsix
          if-no-files-found: error
