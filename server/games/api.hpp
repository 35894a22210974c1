// The game header as C++: the import table as calls on vectors, and a class as an export table.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <utility>

#include "fogline_game.h"

namespace fogline::games {

using glm::vec3;

inline vec3 vec(FoglineVec v) {
  return {v.x, v.y, v.z};
}

inline FoglineVec c_vec(vec3 v) {
  return {v.x, v.y, v.z};
}

inline float yaw_towards(vec3 direction) {
  return glm::degrees(std::atan2(-direction.x, -direction.z));
}

inline vec3 heading(float yaw_deg) {
  return {-std::sin(glm::radians(yaw_deg)), 0, -std::cos(glm::radians(yaw_deg))};
}

inline float level_distance(vec3 a, vec3 b) {
  return std::hypot(a.x - b.x, a.z - b.z);
}

class Api {
 public:
  explicit Api(const FoglineImports& imports) : imports_(&imports) {}

  template <typename Function, typename... Args>
  auto call(Function FoglineImports::* function, Args... args) const {
    return (imports_->*function)(imports_->server, args...);
  }

  FoglinePilot pilot(int id) const {
    FoglinePilot found{};
    call(&FoglineImports::get_pilot, id, &found);
    return found;
  }
  template <typename Change>
  void change_standing(int id, Change change) const {
    FoglineStanding standing = pilot(id).standing;
    change(standing);
    call(&FoglineImports::set_standing, id, standing);
  }

  vec3 home() const { return vec(call(&FoglineImports::home)); }
  FoglineRules rules() const { return call(&FoglineImports::rules); }
  float surface(vec3 at) const { return call(&FoglineImports::surface, at.x, at.z); }
  void announce(FoglineTopic topic, const std::string& text, int pilot = FOGLINE_EVERYONE) const {
    call(&FoglineImports::announce, pilot, topic, text.c_str());
  }
  void set_headline(const std::string& text) const { call(&FoglineImports::set_headline, text.c_str()); }

  void set_waypoint(int slot, const std::optional<FoglineWaypoint>& waypoint,
                    int pilot = FOGLINE_EVERYONE) const {
    call(&FoglineImports::set_waypoint, pilot, slot, waypoint ? &*waypoint : nullptr);
  }
  void set_zone(int slot, const std::optional<FoglineZone>& zone) const {
    call(&FoglineImports::set_zone, FOGLINE_EVERYONE, slot, zone ? &*zone : nullptr);
  }
  void add_score(int pilot, int points) const {
    change_standing(pilot, [&](FoglineStanding& standing) { standing.score += points; });
  }
  bool is_waiting(int pilot) const { return call(&FoglineImports::is_waiting, pilot); }
  float setting(const FoglineSetting& declared) const {
    return call(&FoglineImports::setting, declared.name);
  }

 private:
  const FoglineImports* imports_;
};

// A mode is a class made from an Api, with those of the members named here that it needs.
template <typename Mode>
constexpr FoglineExports exports_of(FoglineRules rules, const FoglineSetting* settings = nullptr,
                                    const FoglineCommand* commands = nullptr) {
  FoglineExports exports{
      .version = FOGLINE_GAME_VERSION,
      .rules = rules,
      .create = [](const FoglineImports* imports) -> void* { return new Mode(Api(*imports)); },
      .destroy = [](void* mode) { delete static_cast<Mode*>(mode); },
      .restart = [](void* mode) { static_cast<Mode*>(mode)->restart(); },
      .joined = [](void* mode, int pilot) { static_cast<Mode*>(mode)->joined(pilot); },
      .left = [](void* mode, int pilot) { static_cast<Mode*>(mode)->left(pilot); },
      .commands = commands,
      .settings = settings};
  if constexpr (requires { &Mode::struck; }) {
    exports.tick = [](void* mode, float seconds) { static_cast<Mode*>(mode)->tick(seconds); };
    exports.crashed = [](void* mode, int pilot, float speed) {
      static_cast<Mode*>(mode)->crashed(pilot, speed);
    };
    exports.struck = [](void* mode, int shooter, int victim, FoglineTool weapon) {
      static_cast<Mode*>(mode)->struck(shooter, victim, weapon);
    };
    exports.next_round = [](void* mode) { static_cast<Mode*>(mode)->next_round(); };
    exports.change_team = [](void* mode, int pilot, int team) {
      return static_cast<Mode*>(mode)->change_team(pilot, team);
    };
  }
  return exports;
}

}  // namespace fogline::games
