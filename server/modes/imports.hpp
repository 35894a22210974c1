// The server's side of fogline_game.h: what a game mode may ask and do.
#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fogline_game.h"
#include "server/bots/squadron.hpp"
#include "server/modes/guidance.hpp"
#include "server/modes/match_event.hpp"
#include "server/modes/scorekeeper.hpp"
#include "server/players/connections.hpp"
#include "server/weather/weather.hpp"
#include "server/world/world.hpp"

// What every import is handed back. Modes see only the name.
struct FoglineServer {
  const fogline::Settings& settings;
  fogline::World& world;
  fogline::Weather& weather;
  fogline::Connections& connections;
  fogline::Random random;
  fogline::Squadron squadron{random.next()};
  fogline::Scorekeeper scores{world, connections};
  fogline::Guidance guidance{};
  FoglineRules mode_rules{};
  std::function<float(std::string_view)> mode_setting{};
  // Newcomers who have not stirred, each with the count of placements at which the mode left them.
  std::map<fogline::PilotId, std::uint8_t> waiting{};
  std::optional<fogline::Tick> break_until{};
  std::vector<fogline::MatchEvent> events{};  // that listeners have yet to hear
  std::string last_error{};
};

namespace fogline {

FoglineImports imports_of(FoglineServer& server);
// Each file of imports fills in its own.
void add_objective_imports(FoglineImports& imports);
void add_round_imports(FoglineImports& imports);

// The observer's fog factor for a target's craft, by the gate's own code and with no margin.
float can_see(const FoglineServer& server, const Pilot& observer, const Pilot& target);
// The same, but 0 if a hill is in the way.
float can_see_over_hills(const FoglineServer& server, const Pilot& observer, const Pilot& target);

// A mode's arithmetic may go wrong, and the world must not follow it.
inline float finite(float value) {
  return std::isfinite(value) ? value : 0;
}

inline vec3 from_c(FoglineVec v) {
  return {finite(v.x), finite(v.y), finite(v.z)};
}

inline FoglineVec to_c(vec3 v) {
  return {v.x, v.y, v.z};
}

std::string mode_text(const char* text, std::size_t max_bytes);
// In ticks from now.
Tick tick_after(const FoglineServer& server, float seconds);

}  // namespace fogline
