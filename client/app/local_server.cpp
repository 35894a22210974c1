#include "client/app/local_server.hpp"

#include "common/net/interfaces.hpp"
#include "server/app/service.hpp"

namespace fogline {
namespace {

Result<> start(Service& service, const LocalServer::Options& options) {
  Server& server = service.server();
  server.connections.owner_key = options.owner_key;
  server.connections.set_password(options.password);
  // In a game that nobody else can join, the only operator is whoever owns the disk.
  for (const char* command : {"record", "record stop", "recording"}) {
    if (options.listen.port == 0) server.console.set_access(command, Access::op);
  }
  return service.load_defaults()
      .and_then([&] { return service.configure("fog preset cloudsea; mode dogfight; bots 4", "solo"); })
      .and_then([&] { return service.configure(options.setup, "the match"); })
      .and_then([&] { return server.world.add_drones(solo_drones, solo_drone_area(server.world.home())); })
      .and_then([&] { return service.open(options.listen); });
}

void serve(const std::stop_token& stop, const LocalServer::Options& options,
           std::promise<Result<ServerAddress>> ready) {
  const bool hosting = options.listen.port != 0;
  Service service({.print = [](std::string_view) {},
                   .log = options.log,
                   .terrains = options.terrains,
                   .keeps_key = hosting});
  if (const auto started = start(service, options); !started) {
    ready.set_value(failure(started));
    return;
  }
  const Result<ServerAddress> own = resolve(service.address_at(options.listen.address.text()));
  if (hosting && own) {
    options.log(fmt::format("hosting on UDP port {}; others join with: fogline --connect {}", service.port(),
                            invitations(options.listen, *own->key).front()));
  }
  ready.set_value(own);
  service.run([&] { return stop.stop_requested(); }, [] { return std::nullopt; });
}

}  // namespace

std::vector<std::string> invitations(Endpoint listen, const Fingerprint& key) {
  std::vector<std::string> found;
  const auto add = [&](Address address) {
    found.push_back(fmt::format("{}#{}", Endpoint{address, listen.port}.text(), key.text()));
  };
  if (listen.address != Address{}) add(listen.address);
  for (const NetworkInterface& each : found.empty() ? network_interfaces() : std::vector<NetworkInterface>{})
    add(each.address);
  if (found.empty()) add(loopback);
  return found;
}

LocalServer::LocalServer(Options options, std::promise<Result<ServerAddress>> ready)
    : thread_(serve, std::move(options), std::move(ready)) {}

}  // namespace fogline
