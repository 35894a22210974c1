#include "tests/bench/edge.hpp"

#include <fmt/format.h>

#include "tests/bench/headless.hpp"

namespace fogline {
namespace {

constexpr float warm_up_s = 10;

// One way to gate a match. All of them watch the same match, since bots do not depend on what clients are
// sent.
struct Way {
  const char* name;
  MarginRules margin;
  bool hills;
};
// A margin that knows only the speed limit: a ball of 60 m, and 80 m to stay.
constexpr MarginRules fixed_margin{.camera_reach_m = camera_reach_m, .draw_delay_s = 3.5f / 30};
constexpr std::array<Way, 4> ways{{{"edge", flight_margin, true},
                                   {"without_hills", flight_margin, false},
                                   {"with_fixed_margin", fixed_margin, true},
                                   {"with_neither", fixed_margin, false}}};

struct Scenario {
  std::string mode;
  std::string preset;
  std::string commands;
  std::size_t drones = 0;
};

struct Tally {
  double sent = 0;
  double unseen = 0;
};
using Tallies = std::array<Tally, ways.size()>;

// Whether the fog and the hills leave the craft's centre, its top or a wing tip to be seen from the cockpit.
bool shows_somewhere(const Terrain& terrain, const Viewer& viewer, vec3 craft) {
  const vec3 aside = glm::normalize(glm::cross(craft - viewer.eye, vec3(1e-3f, 1, 0))) * wing_tip_m;
  return std::ranges::any_of(
      std::array{craft, craft + vec3(0, 2, 0), craft + aside, craft - aside}, [&](vec3 point) {
        return viewer.fog.factor(viewer.eye, point) > 0 && !terrain.blocks(viewer.eye, point);
      });
}

void tally(const World& world, const Viewer& viewer, const Viewshed& view, Tally& total) {
  for (const Viewshed::Sighting& sighting : view.sightings()) {
    if (!sighting.in_view() || world.entities().looks()[sighting.body].kind != Kind::craft) continue;
    total.sent += 1;
    total.unseen +=
        shows_somewhere(world.terrain(), viewer, world.entities().bodies()[sighting.body].position) ? 0 : 1;
  }
}

void watch_match(Server& server, float seconds, Tallies& tallies) {
  constexpr int sample_every_ticks = 10;
  const World& world = server.world;
  std::vector<Gate> gates;
  gates.reserve(ways.size());
  for (const Way& way : ways) gates.emplace_back(way.margin);
  std::vector<std::array<Viewshed, ways.size()>> views(world.pilots().size());
  for (int tick = 0; static_cast<float>(tick) * server.settings.tick_s() < warm_up_s + seconds; ++tick) {
    server.tick();
    const bool sampled =
        static_cast<float>(tick) * server.settings.tick_s() > warm_up_s && tick % sample_every_ticks == 0;
    for (std::size_t way = 0; way < ways.size(); ++way) {
      gates[way].index(world.entities().bodies());
      for (const Pilot* pilot : world.pilots()) {
        Viewer viewer = server.viewer_of(*pilot);
        if (!ways[way].hills) viewer.occluder = nullptr;
        Viewshed& view = views[pilot->id][way];
        gates[way].look(viewer, view);
        for (const Viewshed::Id id : view.departed()) view.release(id);
        if (sampled) tally(world, viewer, view, tallies[way]);
      }
    }
  }
}

}  // namespace

Result<> print_edges(const EdgeOptions& options) {
  const SearchPaths paths = SearchPaths::standard();
  std::vector<Scenario> scenarios{{"solo", "default", "fog preset cloudsea; mode dogfight; bots 5",
                                   solo_drones}};  // a fifth bot stands in for the player
  for (const std::string& mode : paths.modes.names()) {
    const std::string start = fmt::format("mode {}; bots {}", mode, options.bots);
    scenarios.push_back({mode, "default", start});
    for (const std::string& preset : paths.presets.names())
      scenarios.push_back({mode, preset, fmt::format("fog preset {}; {}", preset, start)});
  }
  std::vector<std::shared_ptr<TerrainSource>> terrains(options.matches);
  std::ranges::generate(terrains, terrains_on_this_thread);

  for (const Scenario& scenario : scenarios) {
    Tallies tallies;
    for (int seed = 1; seed <= options.matches; ++seed) {
      Headless match(seed, terrains[seed - 1]);
      World& world = match.server.world;
      const Result<> started =
          match.run(fmt::format("map {} {}; {}", options.map, seed, scenario.commands)).and_then([&] {
            return world.add_drones(scenario.drones, solo_drone_area(world.home()));
          });
      if (!started) return started;
      watch_match(match.server, options.seconds, tallies);
    }
    fmt::print(R"({{"mode": "{}", "preset": "{}")", scenario.mode, scenario.preset);
    for (std::size_t way = 0; way < ways.size(); ++way)
      fmt::print(R"(, "{}": {:.3f})", ways[way].name, tallies[way].unseen / std::max(tallies[way].sent, 1.0));
    fmt::print("}}\n");
  }
  return {};
}

Result<> print_hill_shares(int seeds) {
  constexpr int pairs = 20'000;
  constexpr float within_m = 1500;
  for (const std::string& map : SearchPaths::standard().maps.names()) {
    int blocked = 0;
    int withheld = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
      Headless match(seed, terrains_on_this_thread());
      if (auto set = match.run(fmt::format("map {} {}; fog none", map, seed)); !set) return set;
      const Terrain& terrain = match.server.world.terrain();
      Pilot& pilot = match.server.world.add_pilot("viewer", false);
      Random random(seed);
      const auto place = [&](vec3 around, float reach_m) {
        const vec3 at =
            around + vec3(random.between(-reach_m, reach_m), 0, random.between(-reach_m, reach_m));
        return vec3(at.x, terrain.surface(at.x, at.z) + random.between(20, 200), at.z);
      };
      for (int pair = 0; pair < pairs; ++pair) {
        pilot.craft = Craft::placed(terrain, place({}, world_edge_m - within_m));
        const Viewer viewer = match.server.viewer_of(pilot);
        Body craft = match.server.world.entities().bodies()[*pilot.entity];
        craft.position = place(viewer.eye, within_m);
        if (glm::distance(viewer.eye, craft.position) > within_m ||
            !terrain.blocks(viewer.eye, craft.position))
          continue;
        ++blocked;
        withheld += match.server.gate().judge(viewer, craft) == Gate::Verdict::occluded ? 1 : 0;
      }
    }
    fmt::print("{{\"map\": \"{}\", \"blocked\": {}, \"withheld\": {:.3f}}}\n", map, blocked,
               static_cast<double>(withheld) / std::max(blocked, 1));
  }
  return {};
}

}  // namespace fogline
