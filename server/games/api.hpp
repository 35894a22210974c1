// The game header as C++: the import table as calls on vectors, and a class as an export table.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>
#include <span>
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

 private:
  const FoglineImports* imports_;
};

// A mode is a class made from an Api, with the members that are named here.
template <typename Mode>
constexpr FoglineExports exports_of(FoglineRules rules) {
  return {
      .version = FOGLINE_GAME_VERSION,
      .rules = rules,
      .create = [](const FoglineImports* imports) -> void* { return new Mode(Api(*imports)); },
      .destroy = [](void* mode) { delete static_cast<Mode*>(mode); },
      .restart = [](void* mode) { static_cast<Mode*>(mode)->restart(); },
      .tick = [](void* mode, float seconds) { static_cast<Mode*>(mode)->tick(seconds); },
      .joined = [](void* mode, int pilot) { static_cast<Mode*>(mode)->joined(pilot); },
      .left = [](void* mode, int pilot) { static_cast<Mode*>(mode)->left(pilot); },
      .hit =
          [](void* mode, int shooter, int victim) {
            if constexpr (requires { &Mode::hit; }) static_cast<Mode*>(mode)->hit(shooter, victim);
          },
      .crashed =
          [](void* mode, int pilot, float speed) {
            if constexpr (requires { &Mode::crashed; }) static_cast<Mode*>(mode)->crashed(pilot, speed);
          },
  };
}

}  // namespace fogline::games
