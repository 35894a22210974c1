// The waypoints, zones and lines of HUD that a mode shows, and what else is for one pilot alone.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/players/connections.hpp"

namespace fogline {

class Guidance {
 public:
  using Whose = std::optional<PilotId>;  // empty for everyone's

  void set(Whose whose, std::size_t slot, std::optional<Waypoint> waypoint);
  void set(Whose whose, std::size_t slot, std::optional<Zone> zone);
  PilotStatus& status(PilotId pilot) { return own(pilot).status; }

  // What a pilot is shown, and a number that changes whenever that may have.
  Objectives objectives(PilotId pilot);
  std::uint64_t revision(PilotId pilot);

  // Also takes away the waypoints that are tied to the pilot, whose name another may come to have.
  void forget(const Pilot& pilot);
  void clear();

  // Sends what has changed since the player was last told.
  void send(const Connections& connections, const Client& client);

 private:
  struct Slots {
    std::array<std::optional<Waypoint>, max_waypoints> waypoints{};
    std::array<std::optional<Zone>, max_zones> zones{};
    std::uint64_t revision = 0;
  };

  struct Own {
    PilotStatus status{};
    std::unique_ptr<Slots> slots{};  // few pilots have any
  };

  Own& own(PilotId pilot);
  Slots& slots_of(Whose whose);

  Slots common_;
  std::vector<Own> own_;  // by pilot
  std::uint64_t revision_ = 0;
};

}  // namespace fogline
