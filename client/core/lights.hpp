// Flares and lamps are both of the kind `light`, and only their colours tell them apart.
#pragma once

#include "common/world/kinds.hpp"

namespace fogline {

inline bool is_flare(const Look& look) {
  return look.kind == Kind::light && look.color == flare_color;
}

inline bool is_lamp(const Look& look) {
  return look.kind == Kind::light && look.color == lamp_color;
}

}  // namespace fogline
