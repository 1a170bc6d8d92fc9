# A tag such as v0.2.0 makes a release of archives and wheels, and publishes the site on GitHub Pages. Run by hand, it only builds.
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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    env:
      # So that Windows needs no runtime library beside the program.
      RUSTFLAGS: ${{ startsWith(matrix.os, 'windows') && '-Ctarget-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup default 1.95 && rustup component add llvm-tools
      - if: runner.os == 'Windows'
        run: choco install make
      - name: Archive
        run: |
          make dist
          test "$(target/archives/*/touchmove bench | tail -n 1 | cut -d ' ' -f 1)" = "$(tr -d '\r' < benches/bench-nodes.txt)"
          echo "TOUCHMOVE_PROGRAM=$GITHUB_WORKSPACE/$(ls target/*/dist/touchmove${{ runner.os == 'Windows' && '.exe' || '' }})" >> "$GITHUB_ENV"
      - name: Wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out target/wheels
          manylinux: "2_28"
          rust-toolchain: "1.95"
          rustup-components: llvm-tools
          # On Linux the wheel's program is built again, against the container's older C library.
          before-script-linux: rm -rf target/*/dist target/dist && make whole
          docker-options: -e TOUCHMOVE_PROGRAM
      - name: Test the wheel
        run: |
          python -m pip install target/wheels/*.whl -r tests/python/requirements.txt
          python -m pytest tests/python
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/archives/*.tar.gz
            target/archives/*.zip
            target/wheels/*.whl

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95 && rustup target add wasm32-unknown-unknown
      - run: make site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  publish:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      contents: write
      id-token: write
      pages: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - name: Release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          test -f "archives/touchmove-${GITHUB_REF_NAME#v}-x86_64-unknown-linux-gnu.tar.gz"
          gh release create "$GITHUB_REF_NAME" archives/* wheels/* --repo "$GITHUB_REPOSITORY" --generate-notes
      - uses: actions/deploy-pages@v4
