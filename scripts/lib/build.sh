# shellcheck shell=bash
# What scripts/play, scripts/server and scripts/test share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# build PURPOSE TARGETS [CMAKE OPTIONS]: all its output goes to standard error, to keep the program's own clean.
build() (
  exec </dev/null >&2
  cd "$root" || exit
  scripts/setup "$1"
  cmake --preset release --log-level=WARNING "${@:3}" >/dev/null
  read -ra targets <<<"$2"
  cmake --build --preset release --target "${targets[@]}" --parallel "$(nproc)"
)
