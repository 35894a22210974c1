# shellcheck shell=bash
# The cross-build for Windows, which scripts/package-windows and scripts/test-windows share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/archives.sh
source "$root/scripts/lib/archives.sh"
sources=$root/build/windows-sources
libraries=$root/build/windows-libraries

# Debian has no MinGW builds of these, so they are built from its source packages.
source_packages=(cpp-httplib enet fmtlib freetype fribidi googletest harfbuzz highway libsdl2 libsodium libzstd
  prometheus-cpp rapidcheck raqm)

# apt gets lists of its own, for the archives that the system already uses. So it needs no root, and changes nothing.
fetch_sources() (
  local missing=() package apt=$sources/.apt
  for package in "${source_packages[@]}"; do [[ -d $sources/$package ]] || missing+=("$package"); done
  ((${#missing[@]} > 0)) || exit 0

  echo "Fetching the source of: ${missing[*]}"
  rm -rf "$apt"
  mkdir -p "$apt/lists/partial"
  cd "$apt" || exit
  debian_archives deb-src >sources.list
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3)
  apt-get "${options[@]}" update
  apt-get "${options[@]}" source --download-only "${missing[@]}" >/dev/null
  for package in "${missing[@]}"; do
    # apt has checked the files against the archive's signature.
    dpkg-source -q --no-check --extract "$package"_*.dsc "$package" >/dev/null
    mv "$package" "$sources"
  done
  rm -rf "$apt"
)

build_libraries() {
  fetch_sources
  [[ -f $libraries/build.ninja ]] ||
    cmake -S "$root/cmake/windows/libraries" -B "$libraries" -G Ninja --log-level=ERROR -Wno-deprecated \
      --toolchain "$root/cmake/windows/Toolchain.cmake" -DCMAKE_BUILD_TYPE=Release -DSOURCES="$sources" >/dev/null
  cmake --build "$libraries" --parallel "$(nproc)"
}

# build_windows TARGET...
build_windows() {
  build_libraries
  cmake -S "$root" --preset windows --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR="${CI:-OFF}" >/dev/null
  cmake --build "$root/build/windows" --parallel "$(nproc)" --target "$@"
}
