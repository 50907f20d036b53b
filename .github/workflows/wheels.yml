# Builds the sdist and a wheel for each platform, and tries each wheel where it was built.
# It publishes nothing: the checked packages are the run's artifact `dist`, ready for upload.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04 }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: macos-aarch64, runner: macos-15 }
          - { name: windows-x86_64, runner: windows-2025 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: "2014"
          args: --release --strip --locked --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.name }}
          path: dist/*.whl
          if-no-files-found: error
      - name: Try it on the oldest Python
        run: python -m pip install dist/*.whl && python -I scripts/try-installed.py
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Try it on the newest Python
        run: python -m pip install dist/*.whl && python -I scripts/try-installed.py

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error
      - name: Build from it and try that
        run: python -m pip install dist/*.tar.gz && python -I scripts/try-installed.py

  dist:
    needs: [wheel, sdist]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/flipstakes-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Check the metadata as PyPI would
        run: pipx run twine check --strict dist/*
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist/*
          if-no-files-found: error
