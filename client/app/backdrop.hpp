// What is behind the title screen, and behind the menu while there is no match.
#pragma once

#include "client/core/scene.hpp"
#include "client/render/camera.hpp"
#include "common/world/terrain_source.hpp"

namespace fogline {

class Backdrop {
 public:
  // The match as it goes on, with nothing drawn around the pilot's craft.
  const Scene& of_match(const Scene& match);
  // A landscape in the morning fog. Unless `may_generate`, it is only sky until a match has left one.
  const Scene& without_match(double now_s, bool may_generate);
  // So that the land outlasts the match.
  void keep_land(const Scene& match);

 private:
  void stand_on(const Map& map, std::shared_ptr<const Terrain> terrain);

  Scene match_;
  Scene land_;
  TerrainSource terrains_;
  TerrainFuture generating_;
};

// It swings slowly about the craft, and keeps it to the right of the menu.
Camera title_camera(const Scene& scene);

}  // namespace fogline
