// One tick as a line of JSON, for `watch` and `play` alike.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/protocol/configstrings.hpp"
#include "common/protocol/messages.hpp"
#include "common/protocol/snapshot.hpp"

namespace fogline {

struct TickReport {
  struct Entity {
    std::uint32_t id;
    const Look* look;
    vec3 position;
    Motion motion;
  };
  struct Pilot {
    std::string name;
    OwnState state;
    float range_m;
  };

  Tick tick;
  std::optional<OwnState> own;  // none for a whole recording, which has `pilots` instead
  const Configstrings& configstrings;
  const Scoreboard& scores;
  const PilotStatus& status;
  const Objectives& objectives;
  std::span<const Notice> notices;
  std::vector<Entity> entities{};
  std::vector<Pilot> pilots{};

  std::string json() const;
};

}  // namespace fogline
