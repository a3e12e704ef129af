name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

env:
  # As in ci.yml.
  RUST: "1.95"

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile minimal --component rustfmt,clippy && rustup default "$RUST"
      - run: .ci/run

  build:
    runs-on: ubuntu-24.04
    # The card is built from Debian 12's packages.
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends build-essential ca-certificates curl git python3
      - uses: actions/checkout@v4
      - run: curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --profile minimal --default-toolchain "$RUST"
      - run: scripts/release --all release
        env:
          GOMOKU_TAG: ${{ github.ref_name }}
          GOMOKU_COMMIT: ${{ github.sha }}
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
          compression-level: 0
          if-no-files-found: error

  publish:
    needs: [check, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - run: >-
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --notes
          "[Which file to take]($DOCS/docs/install.md), and [what has changed]($DOCS/CHANGELOG.md)."
        env:
          DOCS: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
