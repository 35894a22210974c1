// The server's side of fogline_game.h: what a game mode may ask and do.
#pragma once

#include <string>
#include <vector>

#include "fogline_game.h"
#include "server/modes/match_event.hpp"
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
  FoglineRules mode_rules{};
  std::string headline{};
  fogline::Tick ends_at = 0;
  std::string last_error{};
  std::vector<fogline::MatchEvent> events{};  // that listeners have yet to hear
};

namespace fogline {

FoglineImports imports_of(FoglineServer& server);

// The observer's fog factor for a target's craft, by the gate's own code and with no margin.
float can_see(const FoglineServer& server, const Pilot& observer, const Pilot& target);
// The same, but 0 if a hill is in the way.
float can_see_over_hills(const FoglineServer& server, const Pilot& observer, const Pilot& target);

}  // namespace fogline
