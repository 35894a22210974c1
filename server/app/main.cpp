// fogline-server: the dedicated server.
#include "common/base/process.hpp"
#include "common/base/text.hpp"
#include "common/console/flags.hpp"
#include "common/console/terminal.hpp"
#include "server/app/service.hpp"

namespace fogline {
namespace {

struct Flags {
  std::string bind = "0.0.0.0";
  int port = default_port;
  std::string config;
  std::vector<std::string> exec;
};

Result<> start(Service& service, const Flags& flags, Address address) {
  Result<> started = service.load_defaults();
  if (started && !flags.config.empty()) {
    started = read_text_file(flags.config).and_then([&](const std::string& text) {
      return service.configure(text, flags.config);
    });
  }
  for (const std::string& commands : flags.exec) {
    started = started.and_then([&] { return service.configure(commands, "--exec"); });
  }
  return started.and_then([&] { return service.open({address, static_cast<std::uint16_t>(flags.port)}); });
}

Result<> serve(int argc, char** argv) {
  Flags flags;
  const auto chosen = parse_flags(
      {"fogline-server",
       "Fogline's dedicated server. Type 'help' at its console.",
       {{"--bind", "ADDRESS", "Listen on this address alone, not on all", &flags.bind},
        {"--port", "N", "The UDP port: 27700 by default, and 0 for any free one", &flags.port, 0, UINT16_MAX},
        {"--config", "FILE", "Run this file's commands before the port opens", &flags.config},
        {"--exec", "COMMANDS", "Run these after the config; may be repeated", &flags.exec}}},
      argc, argv);
  if (!chosen || !*chosen) return chosen.map([](const auto&) {});
  const auto address = resolve_host(flags.bind);
  if (!address) return failure(address);

  prefer_huge_pages();
  Terminal terminal;
  Service service({.print = std::bind_front(&Terminal::print, &terminal),
                   .log = std::bind_front(&Terminal::log, &terminal),
                   .release_memory = release_freed_memory});
  if (auto started = start(service, flags, *address); !started) return started;
  Server& server = service.server();
  terminal.log(fmt::format("{} on {}, {}", server.game.mode(), server.weather.published()->strings[cs_map],
                           server.weather.description()));
  terminal.log(fmt::format("listening on UDP port {}; join with: fogline --connect {}", service.port(),
                           service.address_at((*address == Address{} ? loopback : *address).text())));
  terminal.start_reading(std::bind_front(&Console::completions, &server.console));
  service.run(stop_signalled, std::bind_front(&Terminal::take_line, &terminal));
  terminal.log("stopped");
  return {};
}

}  // namespace
}  // namespace fogline

int main(int argc, char** argv) {
  return fogline::run_program([&] { return fogline::serve(argc, argv); });
}
