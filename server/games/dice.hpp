// A stream of chance for one pilot alone, so that nothing out of their sight shifts what it gives.
#pragma once

#include <random>

#include "server/games/api.hpp"

namespace fogline::games {

class Dice {
 public:
  explicit Dice(Api api) : engine_(api.call(&FoglineImports::random)) {}

  float between(float least, float most) {
    return least + (most - least) * static_cast<float>(engine_() >> 8) * 0x1p-23f;
  }

 private:
  std::minstd_rand engine_;
};

}  // namespace fogline::games
