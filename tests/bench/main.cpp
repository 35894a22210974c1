// fogline-bench: replication and the network's floor, measured apart from the game.
#include <fstream>

#include "common/base/process.hpp"
#include "common/console/flags.hpp"
#include "tests/bench/balance.hpp"
#include "tests/bench/edge.hpp"
#include "tests/bench/fight.hpp"
#include "tests/bench/floor.hpp"
#include "tests/bench/recording.hpp"
#include "tests/bench/replay.hpp"

namespace fogline {
namespace {

Result<> print_replay(const std::string& path, const ReplayOptions& options) {
  std::ifstream file(path);
  if (!file) return fail("cannot read {}", path);
  return read_trace(file, path)
      .and_then([&](const Trace& trace) { return replay(trace, options); })
      .map([](const ReplayResult& result) {
        const auto updates = static_cast<double>(result.updates);
        fmt::print(
            R"({{"bytes_per_update": {:.3f}, "ns_per_update": {:.1f}, "error_px": {{"p99": {:.3f}, "max": {:.3f}}}, "updates": {}, "unknown": {}}})"
            "\n",
            static_cast<double>(result.bytes) / updates, result.server_ns / updates, result.p99_px,
            result.max_px, result.updates, result.unknown);
      });
}

Result<> bench(int argc, char** argv) {
  std::string path;
  ReplayOptions options;
  int craft = 64;
  int ticks = 900;
  float arena_m = 1000;
  int seed = 1;
  int clients = 1024;
  float seconds = 10;
  int bytes = 200;
  EdgeOptions edge;
  FightOptions fight;
  BalanceOptions balance;
  RecordingOptions recording;
  const auto chosen = parse_flags(
      {"fogline-bench",
       "Fogline's benchmarks.",
       {},
       {{"replay",
         "Play a trace through the real gate, replicator and decoder",
         {{"TRACE", "FILE", "A CSV file, as 'trace' writes", &path, 0, 0, true},
          {"--ack-age", "TICKS", "How old baselines are; 3 by default", &options.ack_age, 1, 200},
          {"--loss", "FRACTION", "The share of datagrams lost each way", &options.loss, 0, 0.9},
          {"--pixel-tolerance", "P", "As the server's setting; 1 by default", &options.pixel_tolerance, 0,
           100}}},
        {"trace",
         "Write a flight trace as CSV",
         {{"--craft", "N", "64 by default", &craft, 2, 4000},
          {"--ticks", "N", "900 by default", &ticks, 1, 100'000},
          {"--arena", "METRES", "The side of the square; 1000 by default", &arena_m, 10, 16'000},
          {"--seed", "N", "1 by default", &seed, 0, INT32_MAX}}},
        {"edge",
         "Play bot matches, and report the share of the craft sent that an honest client shows nowhere",
         {{"--map", "NAME", "alps by default", &edge.map},
          {"--bots", "N", "16 by default", &edge.bots, 2, 256},
          {"--matches", "N", "For each mode and preset; 3 by default", &edge.matches, 1, 100},
          {"--seconds", "S", "Of each match; 60 by default", &edge.seconds, 1, 3600}}},
        {"balance",
         "Play seeded matches among bots, and report how the tools and the modes are balanced",
         {{"--only", "MEASURE", "tools, strafer, default or objectives; all by default", &balance.only},
          {"--rounds", "N", "Of each kind on each map; 100 by default", &balance.rounds, 1, 10'000},
          {"--seed", "N", "Of the maps and the matches; 1 by default", &balance.seed, 1, 999'999}}},
        {"hills",
         "Report the share of the pairs that a hill comes between that is withheld",
         {{"--seeds", "N", "Of each map; 3 by default", &edge.matches, 1, 100}}},
        {"fight",
         "Time the real server in a dogfight of simulated clients, with sealing and without sockets",
         {{"--clients", "N", "4096 by default", &fight.clients, 1, 20'000},
          {"--threads", "N", "1 by default", &fight.threads, 1, 64},
          {"--seconds", "S", "Of the match; 5 by default", &fight.seconds, 0.1, 3600},
          {"--unarmed", "", "The clients only fly", &fight.unarmed},
          {"--exec", "COMMANDS", "'fog range 800; mode dogfight' by default", &fight.commands}}},
        {"record",
         "Record a fight faster than real time, and report its size, its cost to a tick and the time of a "
         "seek",
         {{"--pilots", "N", "16 by default", &recording.pilots, 1, 256},
          {"--minutes", "M", "Of the match; 60 by default", &recording.minutes, 0.1, 600},
          {"--bots", "", "The pilots are bots, and not simulated clients", &recording.bots},
          {"--exec", "COMMANDS", "'fog preset cloudsea; mode dogfight' by default", &recording.commands}}},
        {"floor",
         "Time a bare ENet server that does nothing but receive and send",
         {{"--clients", "N", "1024 by default", &clients, 1, 4000},
          {"--seconds", "S", "10 by default", &seconds, 0.1, 3600},
          {"--bytes", "N", "Of each packet sent; 200 by default", &bytes, 1, 1200}}}}},
      argc, argv);
  if (!chosen || !*chosen) return chosen.map([](const auto&) {});
  if (**chosen == "replay") return print_replay(path, options);
  if (**chosen == "edge") return print_edges(edge);
  if (**chosen == "fight") return print_fight(fight);
  if (**chosen == "record") return print_recording(recording);
  if (**chosen == "balance") return print_balance(balance);
  if (**chosen == "hills") return print_hill_shares(edge.matches);
  if (**chosen == "floor") {
    return enet_floor_ms(clients, seconds, bytes).map([&](double ms) {
      fmt::print("{{\"clients\": {}, \"cpu_ms_per_tick\": {:.2f}}}\n", clients, ms);
    });
  }
  fmt::print("{}", trace_csv(make_trace(craft, ticks, arena_m, seed)));
  return {};
}

}  // namespace
}  // namespace fogline

int main(int argc, char** argv) {
  return fogline::run_program([&] { return fogline::bench(argc, argv); });
}
