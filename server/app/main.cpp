// fogline-server: the dedicated server.
#include "common/base/process.hpp"
#include "common/base/text.hpp"
#include "common/console/flags.hpp"
#include "common/console/terminal.hpp"
#include "server/app/config.hpp"
#include "server/monitoring/agones.hpp"
#include "server/monitoring/metrics.hpp"

namespace fogline {
namespace {

struct Flags {
  std::string bind = "0.0.0.0";
  int port = default_port;
  Config config;
  bool check = false;
  bool agones = false;
};

Result<> check(const Config& config) {
  if (config.file.empty() && config.exec.empty()) return fail("--check needs --config or --exec");
  return rehearse(config, config.file).map([](const ConfigRun&) { fmt::print("the config is good\n"); });
}

Result<> start(Service& service, const Flags& flags, Address address) {
  if (flags.agones) {
    const auto port = agones_port();
    if (!port) return failure(port);
    service.add(std::make_unique<Agones>(service.server(), service.rotation(), *port));
  }
  auto reloader = std::make_unique<Reloader>(service, flags.config, take_reload_signal);
  const Result<> configured = reloader->configure();
  service.add(std::move(reloader));
  return configured.and_then([&] { return service.open({address, static_cast<std::uint16_t>(flags.port)}); });
}

Result<> serve(int argc, char** argv) {
  Flags flags;
  const auto chosen = parse_flags(
      {"fogline-server",
       "Fogline's dedicated server. Type 'help' at its console.",
       {{"--bind", "ADDRESS", "Listen on this address alone, not on all", &flags.bind},
        {"--port", "N", "The UDP port: 27700 by default, and 0 for any free one", &flags.port, 0, UINT16_MAX},
        {"--config", "FILE", "Run this file's commands before the port opens", &flags.config.file},
        {"--exec", "COMMANDS", "Run these after the config; may be repeated", &flags.config.exec},
        {"--check", "", "Check the config and the commands, and exit", &flags.check},
        {"--reload-from", "PATH", "Reload the config from this file or Unix socket",
         &flags.config.reload_from},
        {"--agones", "", "Report to the Agones sidecar at AGONES_SDK_HTTP_PORT", &flags.agones}}},
      argc, argv);
  if (!chosen || !*chosen) return chosen.map([](const auto&) {});
  flags.config.equip = [](Service& service) { service.add(make_metrics(service.server())); };
  if (flags.check) return check(flags.config);
  const auto address = resolve_host(flags.bind);
  if (!address) return failure(address);

  reload_on_hangup();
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
  terminal.start_reading(std::bind_front(&Console::completions, &server.console),
                         (state_folder() / "console_history").string());
  service.run(stop_signalled, std::bind_front(&Terminal::take_line, &terminal));
  terminal.log("stopped");
  return {};
}

}  // namespace
}  // namespace fogline

int main(int argc, char** argv) {
  return fogline::run_program([&] { return fogline::serve(argc, argv); });
}
