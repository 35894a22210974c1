# shellcheck shell=bash
# What the scripts that build and run something share.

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

# in_shards COMMAND...: runs a GoogleTest program with a share of its tests on each core.
in_shards() {
  seq 0 $(($(nproc) - 1)) | GTEST_TOTAL_SHARDS=$(nproc) xargs -P 0 -I {} env GTEST_SHARD_INDEX={} "$@" --gtest_brief=1
}
