#include "tests/bench/balance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "server/bots/eyes.hpp"
#include "server/bots/hands.hpp"
#include "tests/bench/headless.hpp"

namespace fogline {
namespace {

constexpr std::array maps{"alps", "canyons", "islands"};
constexpr double longest_round_s = 15 * 60;
// Plainly there, and no mere smudge in the fog.
constexpr float seen_factor = 0.1f;

struct Round {
  std::optional<MatchEvent> result;
  double seconds;
};

// A server for one map, in the default game's weather.
class Field {
 public:
  Field(const char* map_name, int seed)
      : map(map_name), match_(seed, terrains_on_this_thread()), seed_(seed) {
    server().game.listen([this](const MatchEvent& event) {
      if (event.type == MatchEvent::Type::round_ended) result_ = event;
    });
  }

  Server& server() { return match_.server; }
  Result<> open() { return match_.run(fmt::format("map {} {}", map, seed_)); }
  Result<> set_up(std::string_view mode, int bots, std::string_view skill, std::string_view more = "") {
    return match_.run(fmt::format(
        "bots 0; fog preset cloudsea; set teams default; set score_limit default; set time_limit default; "
        "set bot_skill {}; mode {}; {}; bots {}",
        skill, mode, more, bots));
  }

  Round play_round(const std::function<void()>& each_tick = [] {}) {
    server().game.restart();
    result_.reset();
    const double start_s = server().world.time_s();
    while (!result_ && server().world.time_s() - start_s < longest_round_s) {
      server().tick();
      each_tick();
    }
    return {result_, server().world.time_s() - start_s};
  }

  const char* map;

 private:
  Headless match_;
  int seed_;
  std::optional<MatchEvent> result_;
};

using Fields = std::list<Field>;

template <typename... Args>
void print_line(fmt::format_string<Args...> format, Args&&... args) {
  fmt::print("{{{}}}\n", fmt::format(format, std::forward<Args>(args)...));
  std::fflush(stdout);
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.empty() ? 0
                        : values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

struct Handicap {
  std::string name;
  ToolSet tools;
  const char* weather = "";
};

// The share of rounds that a side with the handicap wins, a draw being half. It is Red and Blue by turns.
Result<double> win_share(Fields& fields, const char* mode, const Handicap& handicap, int rounds) {
  double wins = 0;
  for (Field& field : fields) {
    const auto ready = field.set_up(mode, 6, "hard", fmt::format("set teams 1; {}", handicap.weather));
    if (!ready) return failure(ready);
    for (int round = 0; round < rounds; ++round) {
      const int side = 1 + round % 2;
      const auto hand_out = [&] {
        for (Pilot* pilot : field.server().world.pilots())
          pilot->tools = pilot->team == side ? handicap.tools : ToolSet::all();
      };
      const auto result = field.play_round(hand_out).result;
      const int winner = result ? result->team : 0;
      if (winner == side) wins += 1;
      if (winner == 0) wins += 0.5;
    }
  }
  return wins / (rounds * static_cast<double>(fields.size()));
}

Result<> print_tools(Fields& fields, int rounds) {
  std::vector<Handicap> handicaps{{"all but the gun", ToolSet::of({Tool::gun})}};
  for (const Tool tool : {Tool::gun, Tool::boost, Tool::ping, Tool::smoke, Tool::flare, Tool::missile})
    handicaps.push_back({std::string(name_of(tool)), ToolSet::all().without(ToolSet::of({tool}))});
  handicaps.push_back({"lamp", ToolSet::all().without(ToolSet::of({Tool::lamp})), "time 0"});
  for (const Handicap& handicap : handicaps) {
    const auto dogfight = win_share(fields, "dogfight", handicap, rounds);
    const auto capture = win_share(fields, "capture", handicap, rounds);
    if (!dogfight || !capture) return failure(dogfight ? capture : dogfight);
    print_line(R"("without": "{}", "wins": {:.3f}, "in_dogfight": {:.3f}, "in_capture": {:.3f})",
               handicap.name, (*dogfight + *capture) / 2, *dogfight, *capture);
  }
  return {};
}

// It never lets go of the trigger or the strafe key, and aims perfectly at the nearest enemy that it can see.
Controls strafer_controls(const World& world, const Pilot& self) {
  std::vector<Airborne> airborne;
  for (const Pilot* pilot : world.pilots()) {
    if (pilot->alive() && !pilot->shield)
      airborne.push_back({pilot->craft.position_m(), pilot->id, pilot->team});
  }
  const std::vector<Sighting> enemies = Eyes(world, self, airborne).enemies();
  const auto enemy =
      std::ranges::find_if(enemies, [](const Sighting& seen) { return seen.factor > seen_factor; });
  const Sighting target =
      enemy != enemies.end() ? *enemy : Sighting{.position = world.home() + vec3(0, 200, 0), .velocity{}};
  const vec3 line = target.position - self.craft.position_m();
  const float distance_m = std::max(length(line), 1.0f);
  const vec3 move =
      cross(line / distance_m, vec3(0, side_thrust, 0)) + line / distance_m * (distance_m > 250 ? 0.7f : 0);
  return controls_for({line + target.velocity * (distance_m / shot_speed_mps),
                       target.velocity - self.craft.velocity_mps(), move, true},
                      self.craft, world.terrain());
}

Result<> print_strafer(Fields& fields, int rounds) {
  for (const Skill& skill : skills) {
    int kills = 0;
    int deaths = 0;
    for (Field& field : fields) {
      if (auto ready = field.set_up("dogfight", 4, skill.name); !ready) return ready;
      Server& server = field.server();
      Pilot& strafer = server.world.add_pilot("strafer", false);
      server.game.joined(strafer);
      for (int round = 0; round < (rounds + 4) / 5; ++round) {
        field.play_round([&] { strafer.controls = strafer_controls(server.world, strafer); });
        kills += strafer.kills;
        deaths += strafer.deaths;
      }
      server.game.leaving(strafer);
      server.world.remove_pilot(strafer.id);
    }
    print_line(R"("strafer_against": "{}", "kills": {}, "deaths": {})", skill.name, kills, deaths);
  }
  return {};
}

// Watches a match through the real gate.
class Onlooker {
 public:
  explicit Onlooker(Server& server) : server_(server) {}

  void watch() {
    const World& world = server_.world;
    gate_.index(world.entities().bodies());
    const auto alive = std::ranges::count_if(world.pilots(), &Pilot::alive);
    for (const Pilot* pilot : world.pilots()) {
      Watched& watched = watched_[pilot->id];
      gate_.look(server_.viewer_of(*pilot), watched.view);
      for (const Viewshed::Id id : watched.view.departed()) watched.view.release(id);
      if (!pilot->alive()) {
        watched.back_s = world.time_s();
        continue;
      }
      pairs += static_cast<double>(alive - 1);
      sent += static_cast<double>(
          std::ranges::count_if(watched.view.sightings(), [&](const Viewshed::Sighting& sighting) {
            return sighting.in_view() && world.entities().looks()[sighting.body].kind == Kind::craft;
          }));
      if (watched.back_s && sees_an_enemy(*pilot))
        waits_s.push_back(world.time_s() - *std::exchange(watched.back_s, std::nullopt));
    }
  }

  double pairs = 0;
  double sent = 0;
  std::vector<double> waits_s;  // from a respawn to seeing an enemy

 private:
  struct Watched {
    Viewshed view;
    std::optional<double> back_s;
  };

  bool sees_an_enemy(const Pilot& pilot) const {
    const World& world = server_.world;
    const vec3 eye = pilot.craft.position_m();
    return std::ranges::any_of(world.pilots(), [&](const Pilot* other) {
      if (other == &pilot || !other->alive()) return false;
      const Body& body = world.entities().bodies()[*other->entity];
      const bool ahead =
          dot(pilot.craft.forward(), body.position - eye) > 0.7f * distance(body.position, eye);
      return ahead && world.senses().factor(pilot.id, eye, body) > seen_factor &&
             !world.terrain().blocks(eye, body.position);
    });
  }

  Server& server_;
  Gate gate_{flight_margin};
  std::map<PilotId, Watched> watched_;
};

// The solo game, with a fifth bot in the player's place.
Result<> print_default_game(Fields& fields, int rounds) {
  for (Field& field : fields) {
    if (auto ready = field.set_up("dogfight", 5, "normal"); !ready) return ready;
    Onlooker onlooker(field.server());
    for (int round = 0; round < (rounds + 4) / 5; ++round) field.play_round([&] { onlooker.watch(); });
    print_line(
        R"("default_game_on": "{}", "median_s_to_see_an_enemy": {:.1f}, "p90_s": {:.1f}, "respawns": {}, "pairs_withheld": {:.3f})",
        field.map, quantile(onlooker.waits_s, 0.5), quantile(onlooker.waits_s, 0.9), onlooker.waits_s.size(),
        1 - onlooker.sent / onlooker.pairs);
  }
  return {};
}

// With no time limit, a round can end only by its objective.
Result<> print_objectives(Fields& fields, int rounds) {
  for (const char* mode : {"capture", "storm"}) {
    for (Field& field : fields) {
      if (auto ready = field.set_up(mode, 6, "normal", "set time_limit 0"); !ready) return ready;
      std::vector<double> lengths_s;
      int won = 0;
      for (int round = 0; round < rounds; ++round) {
        const auto [result, seconds] = field.play_round();
        lengths_s.push_back(seconds);
        won += result && (result->team != 0 || !result->pilot.empty()) ? 1 : 0;
      }
      print_line(
          R"("mode": "{}", "map": "{}", "rounds": {}, "won": {}, "median_s": {:.0f}, "longest_s": {:.0f})",
          mode, field.map, rounds, won, quantile(lengths_s, 0.5), quantile(lengths_s, 1));
    }
  }
  return {};
}

}  // namespace

Result<> print_balance(const BalanceOptions& options) {
  using Measure = std::pair<std::string_view, Result<> (*)(Fields&, int)>;
  constexpr std::array<Measure, 4> measures{{{"tools", print_tools},
                                             {"strafer", print_strafer},
                                             {"default", print_default_game},
                                             {"objectives", print_objectives}}};
  if (!options.only.empty() && std::ranges::count(measures, options.only, &Measure::first) == 0)
    return fail("--only takes tools, strafer, default or objectives");
  for (const auto& [name, print] : measures) {
    if (!options.only.empty() && name != options.only) continue;
    // Each starts afresh, so that it gives the same figures when it is run alone.
    Fields fields;
    for (const char* map : maps) {
      if (auto opened = fields.emplace_back(map, options.seed).open(); !opened) return opened;
    }
    if (auto printed = print(fields, options.rounds); !printed) return printed;
  }
  return {};
}

}  // namespace fogline
