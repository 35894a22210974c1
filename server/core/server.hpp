// The authoritative server. Packets and ticks come in as calls, and packets go out through a Transport.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "common/base/files.hpp"
#include "common/base/worker_pool.hpp"
#include "common/console/console.hpp"
#include "common/world/terrain_source.hpp"
#include "server/modes/game.hpp"
#include "server/players/connections.hpp"
#include "server/replication/stage.hpp"
#include "server/weather/load_limit.hpp"
#include "server/weather/weather.hpp"
#include "server/world/hills.hpp"
#include "server/world/world.hpp"

namespace fogline {

struct ServerOptions {
  Transport transport;
  SearchPaths paths;
  std::shared_ptr<TerrainSource> terrains = std::make_shared<TerrainSource>();
  std::uint64_t secret = 0;       // seeds all that clients must not be able to predict
  std::uint64_t public_seed = 0;  // picks maps' seeds, which all clients learn
  Tick first_tick = 0;
  std::launch stretching = std::launch::async;  // of passwords; deferred keeps a simulation in step
  int cores = 1;
};

class Server {
 public:
  explicit Server(ServerOptions options);
  Server(const Server&) = delete;  // its parts refer to each other
  Server& operator=(const Server&) = delete;

  void tick() {
    simulate();
    publish();
  }
  // A tick's two halves, for a caller that times them and then says what they cost.
  void simulate();
  void publish();
  void account(TickCost cost) { load_limit_.account(cost); }

  // The map and the mode that commands then start from.
  Result<> load_defaults();
  // Fixes the settings that cannot change while clients may be connected.
  void open() { open_ = true; }
  bool is_open() const { return open_; }
  bool quit_requested() const { return quit_; }

  // Starts to generate a map, which takes effect at the first `finish_map_change` that finds it ready.
  Result<> change_map(std::string_view name, std::optional<std::uint32_t> seed);
  bool finish_map_change();
  const std::string& map_name() const { return map_name_; }

  // A pilot as the gate takes them. It holds until the fog or the map next changes.
  Viewer viewer_of(const Pilot& pilot) const;
  // With as many threads as the last `publish` used.
  WorkerPool& workers() { return workers_; }
  const Gate& gate() const { return gate_; }

  // In the order that they depend on each other.
  const SearchPaths paths;
  Settings settings;
  Console console;
  World world;
  Weather weather;
  Connections connections;
  Game game;

 private:
  struct NextMap {
    std::string name;
    Map map;
    TerrainFuture terrain;
    std::shared_future<std::shared_ptr<const Hills>> hills;
  };

  struct Turn {
    int order;
    PeerId peer;
    Player* player;
    const Published* weather;
  };

  void limit_range();
  void send_snapshots();
  int threads_for(std::size_t pairs) const;
  Viewer viewer_of(const Pilot& pilot, const FogField& fog) const;
  void send_snapshot(const Frame& frame, const Turn& turn, StageScratch& scratch) const;

  std::shared_ptr<TerrainSource> terrains_;
  Random map_seeds_;
  std::optional<NextMap> next_map_;
  std::string map_name_;
  LoadLimit load_limit_;
  bool limit_announced_ = false;
  std::vector<Watcher> watchers_;
  std::shared_ptr<const Hills> hills_;
  Gate gate_{flight_margin};
  std::vector<Turn> turns_;
  int cores_;
  std::vector<StageScratch> scratches_;  // by worker
  WorkerPool workers_;
  bool open_ = false;
  bool quit_ = false;
};

}  // namespace fogline
