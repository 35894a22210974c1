#include "server/core/server.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "server/visibility/prefetch.hpp"

namespace fogline {
namespace {

constexpr std::string_view default_map = "alps";
constexpr std::string_view default_mode = "freeflight";
// In pairs of a player and an entity: what a player costs beside their view, and what is worth waking a
// thread.
constexpr std::size_t pairs_per_player = 500;
constexpr std::size_t pairs_per_thread = 100'000;

// Up one strip of the map and down the next, so that each player is near the last.
int order_of(vec3 position_m) {
  constexpr float strip_m = 512;
  const auto strip = static_cast<int>((position_m.x + world_edge_m) / strip_m);
  return strip * 2 * static_cast<int>(world_size_m) +
         static_cast<int>(strip % 2 == 0 ? position_m.z : -position_m.z);
}

OwnState own_state(Player& player) {
  const Pilot& pilot = player.viewpoint();
  return {.craft = pilot.craft,
          .health = static_cast<std::uint8_t>(pilot.health),
          .team = static_cast<std::uint8_t>(pilot.team),
          .placements =
              static_cast<std::uint8_t>((pilot.placements + player.placements_shift) % OwnState::counts),
          .hits = static_cast<std::uint8_t>(pilot.hits % OwnState::counts),
          .livery = static_cast<std::uint8_t>(pilot.livery),
          .struck_from = OwnState::direction_of(pilot.struck_from_deg),
          .tools = pilot.tools,
          .locked = pilot.locked,
          .armed = pilot.armed,
          .lamp = pilot.lamp.has_value(),
          .shielded = pilot.shield.has_value(),
          .followed = player.followed != nullptr,
          .echo = player.inputs.take_stamp()};
}

}  // namespace

Server::Server(ServerOptions options)
    : paths(std::move(options.paths)),
      console({.quit = [this] { quit_ = true; },
               .audit =
                   [this](const Caller& caller, std::string_view command) {
                     connections.transport().log(fmt::format("{} ran: {}", caller.name, command));
                     // Settings that an operator may change include some that move everyone's range of view.
                     if (caller.player && command.starts_with("set "))
                       connections.broadcast({.text = fmt::format("{} {}", caller.name, command)},
                                             caller.player);
                   }}),
      world(settings, options.secret, options.first_tick),
      weather(settings, paths.presets, options.first_tick),
      connections(settings, world, console, std::move(options.transport),
                  {.joined = [this](Pilot& pilot) { game.joined(pilot); },
                   .leaving = [this](Pilot& pilot) { game.leaving(pilot); }},
                  options.stretching),
      game({settings, world, weather, connections, Random(~options.secret, 1)}, console),
      terrains_(std::move(options.terrains)),
      map_seeds_(options.public_seed),
      cores_(options.cores) {
  world.set_air(
      {.fog_of = [this](PilotId pilot) -> const FogField& { return weather.published(pilot)->field; },
       .is_dark = [this] { return is_dark(weather.published()->sky.hour); }});
}

void Server::simulate() {
  finish_map_change();
  connections.begin_tick();
  if (connections.paused()) return;
  game.think();
  game.judge(world.step());
  weather.advance(world.tick());
  connections.settle_followers();
  limit_range();
}

void Server::publish() {
  if (connections.paused()) return;
  send_snapshots();
  game.publish();
}

void Server::limit_range() {
  watchers_.clear();
  for (const Client* client :
       settings.load_fog != 0 ? std::span(connections.players()) : std::span<Client* const>()) {
    const Pilot& pilot = client->player->viewpoint();
    watchers_.push_back(
        {pilot.craft.position_m(), weather.published(pilot.id)->wanted_range_m, settings.fog_light_scale});
  }
  const float limit_m = load_limit_.update(watchers_, world.entities().bodies(), settings.tick_s());
  weather.set_range_limit(limit_m);
  const bool limited = limit_m != unlimited_m;
  if (limited == limit_announced_) return;

  // If there has been too much news, the next tick tries again.
  const Notice notice{
      .text = limited
                  ? fmt::format("the server is overloaded, so the range of view is limited to {} m", limit_m)
                  : "the range of view is no longer limited"};
  if (!connections.announce(notice)) return;
  connections.transport().log(notice.text);
  limit_announced_ = limited;
}

// With thousands of players, waiting for memory is most of the work. Neighbours take their turns together,
// since they read the same entities, and each one's own data is fetched during the turns before.
void Server::send_snapshots() {
  workers_.set_threads(1);
  if (connections.players().empty()) return;
  const Entities& entities = world.entities();
  gate_.index(entities.bodies());
  const Frame frame{world.tick(),     gate_,    entities.motions(),
                    entities.looks(), settings, connections.players().size()};
  turns_.clear();
  std::size_t pairs = 0;
  for (Client* client : connections.players()) {
    turns_.push_back({order_of(client->player->viewpoint().craft.position_m()), client->peer,
                      client->player.get(), weather.published(client->player->viewpoint().id).get()});
    pairs += pairs_per_player + client->player->view.size();
  }
  std::ranges::sort(turns_, {}, &Turn::order);
  if (world.tick() % 2 != 0) std::ranges::reverse(turns_);  // those who were last may still be in the cache
  workers_.set_threads(threads_for(pairs));
  scratches_.resize(std::max<std::size_t>(scratches_.size(), workers_.threads()));
  workers_.run(turns_.size(), [&](std::size_t first, std::size_t end, int worker) {
    StageScratch& scratch = scratches_[worker];
    Prefetcher& ahead = scratch.gate.ahead;
    for (std::size_t i = first; i < end; ++i) {
      if (i + 3 < end) ahead.add_all(std::span(turns_[i + 3].player, 1));
      if (i + 2 < end)
        ahead.add_all(std::as_bytes(std::span(&turns_[i + 2].player->pilot, 1))
                          .first(sizeof(Pilot) - sizeof(Pilot::history)));
      if (i + 1 < end) {
        const Player& next = *turns_[i + 1].player;
        ahead.add_all(std::span(next.pilot.blips));
        next.view.prefetch(ahead);
        next.replicator.prefetch_lists(ahead);
      }
      turns_[i].player->replicator.prefetch_ids(turns_[i].player->view, frame.tick, ahead);
      send_snapshot(frame, turns_[i], scratch);
      ahead.finish();
    }
  });
}

int Server::threads_for(std::size_t pairs) const {
  if (settings.threads > 0) return settings.threads;
  return std::clamp(static_cast<int>(pairs / pairs_per_thread), 1, std::clamp(cores_, 1, most_threads));
}

Viewer Server::viewer_of(const Pilot& pilot) const {
  return viewer_of(pilot, weather.published(pilot.id)->field);
}

Viewer Server::viewer_of(const Pilot& pilot, const FogField& fog) const {
  // A spectator has no eye of their own, so one who follows nobody looks from where there is nothing to see.
  static const FogField thickest(Fog{.density = max_fog_density});
  if (pilot.is_spectator) return {{0, 10 * ceiling_m, 0}, thickest};
  return {pilot.craft.position_m(),
          fog,
          static_cast<std::uint32_t>(pilot.id),
          pilot.craft.velocity_mps(),
          settings.terrain_culling != 0 ? hills_.get() : nullptr,
          pilot.blips};
}

// This runs on any thread, so it changes nothing but the one player.
void Server::send_snapshot(const Frame& frame, const Turn& turn, StageScratch& scratch) const {
  Player& player = *turn.player;
  const Recipient recipient{viewer_of(player.viewpoint(), turn.weather->field), turn.weather->plan,
                            own_state(player), player.view, player.replicator};
  player.bytes_this_second += replicate(frame, recipient, scratch, [&](Channel channel, Bytes bytes) {
    connections.transport().send(turn.peer, channel, bytes);
  });
  if (world.tick() % settings.tick_rate == 0)
    player.bytes_per_second = std::exchange(player.bytes_this_second, 0);
}

Result<> Server::load_defaults() {
  if (auto started = change_map(default_map, {}); !started) return started;
  next_map_->hills.wait();
  finish_map_change();
  return paths.modes.find(default_mode).and_then([&](const auto& path) { return game.load(path); });
}

Result<> Server::change_map(std::string_view name, std::optional<std::uint32_t> seed) {
  if (next_map_) return fail("the map is already changing to {}", next_map_->name);
  const auto path = paths.maps.find(name);
  auto map = path.and_then(read_text_file).and_then([&](const std::string& text) {
    return parse_map(text, path->filename().string());
  });
  if (!map) return failure(map);
  if (seed || map->seed == 0) map->seed = seed.value_or(1 + map_seeds_.below(999'999));
  const TerrainFuture terrain = terrains_->request(*map);
  next_map_ = {
      printable(lower_case(name), max_title_bytes), *map, terrain,
      std::async(terrains_->policy(), [terrain] { return std::make_shared<const Hills>(*terrain.get()); })};
  return {};
}

bool Server::finish_map_change() {
  if (!next_map_) return true;
  if (!is_ready(next_map_->hills)) return false;
  const NextMap next = *std::exchange(next_map_, std::nullopt);
  map_name_ = next.name;
  hills_ = next.hills.get();
  gate_.forget_occlusion();
  world.set_terrain(next.terrain.get());
  weather.set_map(next.name, next.map, world.terrain());
  game.restart();
  return true;
}

}  // namespace fogline
