name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

# An older release must not overtake a newer one on its way to the site.
concurrency: release

defaults:
  run:
    shell: bash

jobs:
  # What would spoil a release is found before anything is built.
  prepare:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      site: ${{ steps.pages.outputs.base_url }}/
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Compare the tag with the package's version
        run: |
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml says $version"
            exit 1
          fi
      - id: pages
        uses: actions/configure-pages@v6

  site:
    needs: prepare
    runs-on: ubuntu-latest
    env:
      CHOLLA_SITE: ${{ needs.prepare.outputs.site }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: web/dist
          if-no-files-found: error

  program:
    needs: prepare
    strategy:
      matrix:
        include:
          # A program needs the glibc that it was linked with, or a later one. This image has 2.28.
          - platform: linux
            os: ubuntu-latest
            container: quay.io/pypa/manylinux_2_28_x86_64
            targets: x86_64-unknown-linux-gnu
          - platform: windows
            os: windows-latest
            targets: x86_64-pc-windows-msvc
          - platform: macos
            os: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      CHOLLA_SITE: ${{ needs.prepare.outputs.site }}
      TARGETS: ${{ matrix.targets }}
      # Otherwise the program needs Visual C++'s redistributable.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install rustup
        if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup update stable --no-self-update
      - name: Build
        run: |
          for target in $TARGETS; do
            rustup target add "$target"
            cargo build --locked --release --target "$target"
          done
      - name: Gather the program
        run: |
          mkdir program
          case $RUNNER_OS in
            Linux) cp "target/$TARGETS/release/cholla" program ;;
            Windows) cp "target/$TARGETS/release/cholla.exe" assets/cholla.exe.manifest program ;;
            macOS)
              lipo -create -output program/cholla target/*-apple-darwin/release/cholla
              codesign --force --sign - program/cholla
              ;;
          esac
      - name: Run the shipped replays with it
        run: program/cholla check levels
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: program
          if-no-files-found: error

  archives:
    needs: [site, program]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update
      - uses: actions/download-artifact@v8
        with:
          pattern: "{site,linux,windows,macos}"
          path: built
      - name: Pack
        run: |
          scripts/pack linux built/linux/cholla built/site archives
          scripts/pack windows built/windows/cholla.exe built/site archives
          scripts/pack macos built/macos/cholla built/site archives
      - name: Export a game from an unpacked archive
        run: |
          tar -xzf archives/*-linux-*.tar.gz -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"/cholla-*-linux-*
          ./cholla convert levels/tilt-jump.ron game.html
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: archives
      - uses: actions/upload-pages-artifact@v4
        with:
          path: built/site

  # The two jobs that may write run none of the project's code, nor that of its dependencies.
  release:
    needs: archives
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: archives
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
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
