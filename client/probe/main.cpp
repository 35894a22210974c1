// fogline-probe: real clients without a window.
#include "client/probe/probe.hpp"
#include "common/base/process.hpp"
#include "common/console/flags.hpp"

namespace fogline {
namespace {

Result<> probe(int argc, char** argv) {
  ProbeOptions options{.identity = {.name = "probe"}};
  std::string server;
  std::string file;
  std::string pilot;
  const Flag connect{"--connect", "HOST[:PORT][#FINGERPRINT]", "The server", &server, 0, 0, true};
  const Flag name{"--name", "NAME", "The player's name, or the start of each one's", &options.identity.name};
  const Flag password{"--password", "PASSWORD", "For a private server", &options.identity.password};
  const auto chosen = parse_flags(
      {"fogline-probe",
       "Fogline clients without a window.",
       {},
       {{"watch",
         "Fly as standard input says, and print a line of JSON for each tick with all that this client has "
         "been told",
         {connect,
          name,
          password,
          {"--spectate", "", "Follow the pilots, and do not fly", &options.identity.spectate},
          {"--seconds", "S", "Stop this long after joining", &options.seconds, 0.001, 1e6}}},
        {"play",
         "Print a recording as 'watch' would, as fast as it can",
         {{"FILE", "FILE", "A recording", &file, 0, 0, true},
          {"--as", "PLAYER", "Only what this pilot could be sent", &pilot}}},
        {"swarm",
         "Fly many clients, each on its own socket, and print what they received",
         {connect,
          name,
          password,
          {"--clients", "N", "How many", &options.clients, 1, 4000, true},
          {"--seconds", "S", "How long to fly after the last has joined", &options.seconds, 0.001, 1e6, true},
          {"--arena", "METRES", "Keep to a square of this side, high above the world's centre",
           &options.arena_m, 0, 16'384},
          {"--skip", "S", "Leave this much of the match, after the last has joined, out of the figures",
           &options.skip_s, 0, 1e6},
          {"--fight", "", "Hold the trigger, and use each other tool now and then", &options.fight}}}}},
      argc, argv);
  if (!chosen || !*chosen) return chosen.map([](const auto&) {});
  if (**chosen == "play") return play(file, pilot);
  return resolve(server).and_then([&](const ServerAddress& address) {
    options.server = address;
    return **chosen == "watch" ? watch(options) : swarm(options);
  });
}

}  // namespace
}  // namespace fogline

int main(int argc, char** argv) {
  return fogline::run_program([&] { return fogline::probe(argc, argv); });
}
