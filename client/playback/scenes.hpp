// The scenes that a playback gives: what the followed pilot's game drew, and what was really there.
#pragma once

#include <optional>
#include <vector>

#include "client/core/scene.hpp"
#include "client/playback/playback.hpp"

namespace fogline {

// With only what the pilot was sent, and what their game draws unaided. In an empty match it has only the
// land.
Scene pilots_scene(const Playback& playback);

// With everything. `thinning` takes the pilot's fog from as it was, at 0, to a faint haze, at 1. With an
// `eye`, the fog is measured from there, and the pilot's craft is one among the others.
Scene whole_scene(const Playback& playback, float thinning, std::optional<vec3> eye);

// What the followed pilot had of a craft.
struct Disclosure {
  enum class Type : std::uint8_t { seen, sent_but_unseen, withheld };

  SceneEntity craft;
  Type type;
  bool by_hill;  // and not by the fog. It is worked out only for pilots' craft.
  float distance_m;
};

// For every craft but the pilot's own, nearest first. `seen` is the pilot's scene.
std::vector<Disclosure> disclosures(const Playback& playback, const Scene& seen);

}  // namespace fogline
