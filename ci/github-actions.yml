# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Copy this to .github/workflows/. It runs what .ci/run does, spread over machines, and what does not
# fit there: every guest, every suite of Debian with both compilers, and each night the proofs of the
# fixes, the mutants and generated scenarios.
name: perfproof
on:
  push:
  pull_request:
  schedule:
    - cron: '17 2 * * *'
permissions:
  contents: read
jobs:
  lint-and-unit:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ci/with-deps make lint check-unit
  suites:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        subject: [build/perfproof, perf, '"$(ci/debian-perf sid)"']
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: >-
          ci/with-deps make check PERF=${{ matrix.subject }}
          CHECKFLAGS='--shard ${{ matrix.shard }}/4 --junit results.xml --html results.html'
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ strategy.job-index }}
          path: results.*
  debian:
    runs-on: ubuntu-latest
    # The root has mounts and namespaces of its own.
    container:
      image: debian:12
      options: --privileged
    strategy:
      fail-fast: false
      matrix:
        suite: [bookworm, trixie, sid]
        settings: ['CC=gcc', 'CC=clang GOALS="check check-package"']
    steps:
      - uses: actions/checkout@v4
      - run: ci/with-deps make check-suite SUITE=${{ matrix.suite }} ${{ matrix.settings }}
  guests:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        suite: [bookworm, sid]
        arch: [arm64, s390x, ppc64el, ppc64, ppc32, x86_64, i386, riscv64]
        exclude:
          - {suite: bookworm, arch: riscv64}
        include:
          - {suite: trixie, arch: riscv64}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/perfproof
          key: guest-${{ matrix.suite }}-${{ matrix.arch }}-${{ hashFiles('qemu/**') }}
      - run: ci/with-deps make check-qemu ARCH=${{ matrix.arch }} SUITE=${{ matrix.suite }}
  cross:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        arch: [s390x, arm64, ppc64el]
    steps:
      - uses: actions/checkout@v4
      - run: ci/with-deps make check-cross ARCH=${{ matrix.arch }}
  proofs:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        goal: [check-fixes, check-mutants REPRODUCE=1]
    steps:
      - uses: actions/checkout@v4
      - run: ci/with-deps make ${{ matrix.goal }}
  explore:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ci/nightly
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: found
          path: build/found
