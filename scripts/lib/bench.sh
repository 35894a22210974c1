# shellcheck shell=bash
# What the load benchmarks share: a server on loopback, its console, and one measurement under a swarm.

bin=$PWD/build/release/bin
work=$(mktemp -d)
server=
trap 'stop_server; rm -rf "$work"' EXIT

start_server() {
  rm -f "$work/in" && mkfifo "$work/in" && : >"$work/log"
  XDG_STATE_HOME=$work "$bin/fogline-server" --bind 127.0.0.1 --port 0 --exec "map alps 1" --exec "$1" \
    <"$work/in" >"$work/out" 2>"$work/log" &
  server=$!
  exec 3>"$work/in"
  until address=$(grep -om1 '127.0.0.1:[0-9]*' "$work/log"); do
    kill -0 "$server" || { cat "$work/log" >&2 && exit 1; }
    sleep 0.05
  done
}

stop_server() {
  [[ -z $server ]] || { kill "$server" && wait "$server"; } || true
  server=
}

console() { echo "$*" >&3; }

status() {
  local mark=done$RANDOM$RANDOM
  console "status json; echo $mark"
  until grep -q "^$mark" "$work/out"; do sleep 0.02; done
  grep '^{' "$work/out" | tail -n 1
}

# note_status NAME keeps the status in a file of that name, with the time.
note_status() {
  local answer
  answer=$(status)
  jq --argjson at "${EPOCHREALTIME/,/.}" '. + {at: $at}' <<<"$answer" >"$work/$1"
}

server_mb() { awk -v key="$1:" '$1 == key { printf "%.0f", $2 / 1024 }' /proc/"$server"/status; }

# start_swarm CLIENTS SECONDS [SWARM FLAGS] returns once all have joined.
start_swarm() {
  "$bin/fogline-probe" swarm --connect "$address" --clients "$1" --seconds "$2" "${@:3}" >"$work/swarm" &
  swarm=$!
  until (($(grep -c ' joined from ' "$work/log") >= $1)); do kill -0 "$swarm" && sleep 0.1; done
}

# An overloaded server's ticks take longer than their share of the clock.
wait_for_ticks() {
  local until now
  now=$(status | jq .tick)
  until=$((now + $1))
  while ((now < until)); do
    sleep "$(((until - now + 29) / 30))"
    now=$(status | jq .tick)
  done
}

# Nanoseconds on a core, over all of the server's threads.
server_cpu_ns() { cat /proc/"$server"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'; }

# measure NAME CLIENTS SECONDS COMMANDS [SWARM FLAGS] times the whole load, so the range is never limited.
# The server has one thread unless BENCH_THREADS is set, and the swarm has the other core.
measure() (
  trap stop_server EXIT
  name=$1 clients=$2 seconds=$3 settle=${settle_s:-3}
  start_server "set max_clients $clients; set load_fog 0; set threads ${BENCH_THREADS:-1}; $4"
  start_swarm "$clients" "$((seconds + 10 * settle))" --skip "$settle" "${@:5}"
  ${once_joined:-true} "$clients"
  wait_for_ticks "$((30 * settle))"
  status >"$work/before"
  cpu_ns=$(server_cpu_ns) began_s=$EPOCHREALTIME
  sleep "$seconds"
  cpu_ns=$(($(server_cpu_ns) - cpu_ns))
  status >"$work/after"
  ended_s=$EPOCHREALTIME
  memory_mb=$(server_mb VmHWM)
  kill "$swarm" || { echo "error: the swarm of '$name' left before the measurement ended" >&2 && exit 1; }
  wait "$swarm"
  jq -sc --arg name "$name" --argjson cpu_ns "$cpu_ns" --argjson memory_mb "$memory_mb" \
    --argjson span "[${began_s/,/.}, ${ended_s/,/.}]" '
    def tidy: . * 100 | round / 100;
    (.[1].tick - .[0].tick) as $ticks | {
      scenario: $name, ticks_per_second: ($ticks / ($span[1] - $span[0]) | tidy),
      cpu_ms_per_tick: ($cpu_ns / 1e6 / $ticks | tidy), tick_ms: .[1].tick_ms,
      memory_mb: $memory_mb, least_visible_at_start: ([.[0].players[].visible] | min),
      mean_bytes_per_second_at_end: ([.[1].players[].bytes_per_second] | add / length | round),
      most_bytes_per_second: ([.[1].players[].bytes_per_second] | max)} + .[2]' \
    "$work/before" "$work/after" "$work/swarm"
)
