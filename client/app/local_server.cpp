#include "client/app/local_server.hpp"

#include "server/app/service.hpp"

namespace fogline {
namespace {

Result<> start(Service& service, const LocalServer::Options& options) {
  Server& server = service.server();
  server.connections.owner_key = options.owner_key;
  server.connections.set_password(options.password);
  return service.load_defaults()
      .and_then([&] { return service.configure("mode dogfight; bots 4", "solo"); })
      .and_then([&] { return server.world.add_drones(solo_drones, solo_drone_area(server.world.home())); })
      .and_then([&] { return service.open(options.listen); });
}

void serve(const std::stop_token& stop, const LocalServer::Options& options,
           std::promise<Result<Endpoint>> ready) {
  Service service({.print = [](std::string_view) {}, .log = options.log, .terrains = options.terrains});
  if (const auto started = start(service, options); !started) {
    ready.set_value(failure(started));
    return;
  }
  if (options.listen.port != 0)
    options.log(fmt::format("hosting on UDP port {0}; others join with: fogline --connect YOUR_ADDRESS:{0}",
                            service.port()));
  ready.set_value(Endpoint{options.listen.address, service.port()});
  service.run([&] { return stop.stop_requested(); }, [] { return std::nullopt; });
}

}  // namespace

LocalServer::LocalServer(Options options, std::promise<Result<Endpoint>> ready)
    : thread_(serve, std::move(options), std::move(ready)) {}

}  // namespace fogline
