// All that a bot may know and do. It has no way to ask about a craft that its fog hides.
#pragma once

#include <span>

#include "server/games/api.hpp"

namespace fogline::games {

class Senses {
 public:
  Senses(Api api, int self) : api_(api), self_(self) {}

  FoglinePilot self() const { return api_.pilot(self_); }
  std::span<FoglineContact> look(std::span<FoglineContact> room) const {
    return room.first(
        api_.call(&FoglineImports::contacts, self_, room.data(), static_cast<int>(room.size())));
  }
  bool sees(int pilot) const { return api_.call(&FoglineImports::can_see, self_, pilot) > 0; }
  float range_m() const { return api_.call(&FoglineImports::range_of_view, self_); }
  float fog_between(vec3 from, vec3 to) const {
    return api_.call(&FoglineImports::fog_between, self_, c_vec(from), c_vec(to));
  }
  float surface(vec3 at) const { return api_.surface(at); }
  vec3 home() const { return api_.home(); }
  void steer(FoglineControls controls) const { api_.call(&FoglineImports::steer, self_, controls); }

 private:
  Api api_;
  int self_;
};

}  // namespace fogline::games
