#include "client/app/local_server.hpp"

#include "server/app/service.hpp"

namespace fogline {
namespace {

Result<> start(Service& service, const LocalServer::Options& options) {
  Server& server = service.server();
  server.connections.owner_key = options.owner_key;
  server.connections.set_password(options.password);
  return service.load_defaults()
      .and_then([&] { return service.configure("fog preset cloudsea; mode dogfight; bots 4", "solo"); })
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
  if (hosting)
    options.log(fmt::format("hosting on UDP port {}; others join with: fogline --connect {}", service.port(),
                            service.address_at("YOUR_ADDRESS")));
  ready.set_value(resolve(service.address_at(options.listen.address.text())));
  service.run([&] { return stop.stop_requested(); }, [] { return std::nullopt; });
}

}  // namespace

LocalServer::LocalServer(Options options, std::promise<Result<ServerAddress>> ready)
    : thread_(serve, std::move(options), std::move(ready)) {}

}  // namespace fogline
