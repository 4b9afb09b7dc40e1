name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # The tarball runs on any glibc from 2.35 on if it is built here, which `make test-package` checks.
    container: debian:bookworm
    strategy:
      matrix:
        include:
          - {target: test-package, package: build/packages/*.tar.gz}
          - {target: package-windows, package: build-windows/packages/*.zip}
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - name: Check that the tag is the project's version
        run: grep -F "project(d3map VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: make ${{ matrix.target }} CMAKE_FLAGS="-DD3MAP_REPOSITORY=$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: ${{ matrix.package }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum d3map-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes d3map-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
