#include <glm/common.hpp>

#include "common/base/named_file.hpp"
#include "common/base/text.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/mode_command.hpp"

namespace fogline {
namespace {

constexpr float near_player_m = 2000;
// No limit on the range can thin a crowd that is all within the margin, so it would cost everyone the tick.
constexpr float crowd_radius_m = 200;
constexpr int largest_crowd = 4000;
constexpr float default_marker_radius_m = 5;

Rgb read_color(Arguments& words) {
  return glm::round(vec3(words.color()) * 255.0f);
}

Answer change_map(Server& server, Call& call) {
  const auto current = [&server] { return "map " + server.weather.published()->strings[cs_map]; };
  if (call.words.left() == 0)
    return fmt::format("{}; maps: {}", current(), joined(server.paths.maps.names()));
  const std::string name = call.words.word("the map");
  std::optional<std::uint32_t> seed;
  if (call.words.left() > 0) seed = call.words.integer("the seed", 0, UINT32_MAX);
  const auto started = call.words.finish().and_then([&] { return server.change_map(name, seed); });
  if (!started) return failure(started);
  call.pending = [&server, current] {
    return server.finish_map_change() ? std::optional<Answer>(current()) : std::nullopt;
  };
  return {};
}

Answer teleport(Server& server, Call& call) {
  Pilot* pilot = read_pilot(server, call.words);
  const vec3 position = read_position(call.words);
  vec3 angles = pilot != nullptr ? pilot->craft.angles_deg() : vec3(0);
  if (call.words.left() > 0)
    angles = {call.words.number("the yaw", -360, 360), call.words.number("the pitch", -90, 90), 0};
  if (const auto done = call.words.finish(); !done) return failure(done);
  server.world.teleport(*pilot, Craft::placed(server.world.terrain(), position, angles.x, angles.y));
  announce_act(server, call.caller, "teleported " + pilot->name);
  return "teleported " + pilot->name;
}

Answer spawn_marker(Server& server, Call& call) {
  const vec3 position = read_position(call.words);
  Look look{Kind::marker, default_marker_radius_m, {230, 40, 30}};
  if (call.words.left() > 0)
    look.radius_m = call.words.number("the radius", min_entity_radius_m, max_entity_radius_m);
  if (call.words.left() > 0) look.color = read_color(call.words);
  return call.words.finish().and_then([&] { return server.world.add_prop(look, position); }).map([] {
    return "spawned a marker";
  });
}

Answer spawn_light(Server& server, Call& call) {
  const vec3 position = read_position(call.words);
  const Look look{Kind::light, light_radius_m, read_color(call.words)};
  return call.words.finish().and_then([&] { return server.world.add_prop(look, position); }).map([] {
    return "spawned a light";
  });
}

Answer spawn_drones(Server& server, Call& call) {
  const auto count = call.words.integer("the number of drones", 1, INT32_MAX);
  DroneArea area;
  if (call.words.take("near")) {
    if (const Pilot* pilot = read_pilot(server, call.words))
      area = {pilot->craft.position_m(), near_player_m};
  } else if (call.words.left() > 0) {
    area = {read_position(call.words), std::max(call.words.number("the spread", 0, 2 * world_size_m), 0.01f)};
  }
  if (call.caller.access != Access::console &&
      server.world.drones_near(area, count, crowd_radius_m) > largest_crowd) {
    call.words.refuse(
        fmt::format("an operator may put at most {} drones within {} m of one place; spread them further",
                    largest_crowd, crowd_radius_m));
  }
  return call.words.finish().and_then([&] { return server.world.add_drones(count, area); }).map([&] {
    return fmt::format("spawned {} drone{}", count, count == 1 ? "" : "s");
  });
}

Answer change_mode(Server& server, Call& call) {
  if (call.words.left() == 0) {
    return fmt::format("mode {}; modes: {}", server.game.mode(), joined(server.paths.modes.names()));
  }
  const std::string name = call.words.word("the mode");
  if (const auto done = call.words.finish(); !done) return failure(done);
  // A path runs whatever code is there, so it is for the server's own console.
  const bool is_path = std::filesystem::path(name).has_parent_path() && call.caller.access == Access::console;
  const auto path = is_path ? Result<std::filesystem::path>(named_file(name, call.script_origin))
                            : server.paths.modes.find(name);
  return path.and_then([&](const auto& found) { return server.game.load(found); }).map([&] {
    announce_act(server, call.caller, "changed the mode to " + server.game.mode());
    return "mode " + server.game.mode();
  });
}

Answer set_bots(Server& server, Call& call) {
  const auto count =
      call.words.left() > 0 ? call.words.integer("the number of bots", 0, most_bots) : server.game.bots();
  return call.words.finish().map([&] {
    server.game.set_bots(static_cast<int>(count));
    return fmt::format("bots {}", count);
  });
}

}  // namespace

void add_mode_command(Server& server, std::function<void()> loaded) {
  const auto run = [&server, loaded = std::move(loaded)](Call& call) {
    Answer answer = change_mode(server, call);
    if (answer) loaded();
    return answer;
  };
  server.console.add({"mode", "[NAME]", "List the game modes, or switch to one.", Access::op, run,
                      [&server] { return server.paths.modes.names(); }, true});
}

void add_world_commands(Server& server) {
  Console& console = server.console;
  const auto bound = [&server](Answer (*handler)(Server&, Call&)) {
    return std::bind_front(handler, std::ref(server));
  };

  console.add({"map", "[NAME [SEED]]", "List the maps, or change the terrain. Players and the fog stay.",
               Access::op, bound(change_map), [&server] { return server.paths.maps.names(); }});
  console.add({"teleport", "PLAYER X Y Z [YAW PITCH]",
               "Move a craft, and leave it at rest above the surface.", Access::op, bound(teleport),
               pilot_names(server)});
  console.add({"spawn marker", "X Y Z [RADIUS [COLOUR]]", "A still ball of flat colour: a ruler for the fog.",
               Access::op, bound(spawn_marker)});
  console.add({"spawn light", "X Y Z COLOUR", "A beacon, which glows further than the range of view.",
               Access::op, bound(spawn_light)});
  console.add({"spawn drones", "N [X Y Z SPREAD | near PLAYER]",
               "Unarmed craft that wander about a point, a player, or the whole world.", Access::op,
               bound(spawn_drones)});
  console.add({"despawn", "", "Remove all that 'spawn' made.", Access::op, [&server](Call& call) {
                 return call.words.finish().map(
                     [&] { return fmt::format("removed {}", server.world.remove_props_and_drones()); });
               }});
  add_mode_command(server, [] {});
  console.add({"bots", "[N]", "Keep this many bots in the match.", Access::op, bound(set_bots)});
  console.add({"restart", "", "Start the round again.", Access::op, [&server](Call& call) {
                 return call.words.finish().map([&] {
                   server.game.restart();
                   return "restarted the round";
                 });
               }});
}

}  // namespace fogline
