name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  pages: write
  id-token: write

jobs:
  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: |
            target/release/gridwright
            target/release/gridwright-player

  publish:
    needs: macos
    runs-on: ubuntu-24.04
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with:
          name: macos
          path: target/macos
      - run: rustup default 1.95.0
      - run: tools/release
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes target/dist/gridwright-*
        env:
          GH_TOKEN: ${{ github.token }}
      - run: unzip target/dist/site.zip -d target/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - uses: actions/deploy-pages@v4
