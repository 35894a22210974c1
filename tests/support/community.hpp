// A simulated match with all that a community's server adds, on a calendar that the test can move.
#pragma once

#include <stdexcept>

#include "server/admin/moderation.hpp"
#include "server/admin/votes.hpp"
#include "tests/support/match.hpp"

namespace fogline {

struct Community : Match {
  // With no folder, bans and mutes are not saved.
  explicit Community(const std::string& setup = "", const std::filesystem::path& folder = {})
      : Match({setup}), bans(server, file(folder, "bans.txt")), mutes(server, file(folder, "mutes.txt")) {
    if (!bans.load() || !mutes.load()) throw std::runtime_error("a list is damaged");
    before_tick = [this] {
      votes.tick();
      rotation.tick();
    };
  }

  // Person N has their own key, and lives at 203.0.113.N unless they are given a place.
  Seat& join_as(const std::string& name, std::uint8_t person, std::optional<Address> place = {}) {
    return join({name}, {}, place.value_or(Address{{203, 0, 113, person}}), Fingerprint{{person}});
  }

  SanctionFile file(const std::filesystem::path& folder, const char* name) {
    return {folder.empty() ? folder : folder / name, false, [this] { return date; }};
  }

  std::string playing() const { return server.game.mode() + " on " + server.map_name(); }

  Date date = parse_date("2027-01-31T18:00:00Z").value();
  Bans bans;
  Mutes mutes;
  Rotation rotation{server};
  Votes votes{server, rotation};
};

// Why the client was dropped or refused, or "playing".
inline std::string fate_of(Match& match, Seat& seat) {
  match.play(0.3);
  return seat.session().ended().value_or("playing");
}

}  // namespace fogline
