name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run

  build:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - name: The tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: node scripts/start.mjs build.ts --all
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          compression-level: 0

  smoke:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, archive: showonce-linux-x64.tar.gz, program: showonce }
          - { os: ubuntu-24.04-arm, archive: showonce-linux-arm64.tar.gz, program: showonce }
          - { os: macos-15-intel, archive: showonce-macos-x64.tar.gz, program: showonce }
          - { os: macos-latest, archive: showonce-macos-arm64.tar.gz, program: showonce }
          - { os: windows-latest, archive: showonce-windows-x64.zip, program: showonce.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      ARCHIVE: ${{ matrix.archive }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - name: Unpack
        working-directory: dist
        run: if [[ $ARCHIVE == *.zip ]]; then unzip -q "$ARCHIVE"; else tar -xzf "$ARCHIVE"; fi
      - run: node scripts/start.mjs scripts/smoke.ts "dist/$PROGRAM" --tour

  release:
    needs: smoke
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
