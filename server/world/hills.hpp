// The terrain as the gate's occluder.
//
// To withhold a body the gate needs proof that every line to it is blocked, which no number of sampled rays
// can give. But at any fraction of the way, all the lines from one ball to another pass through a third ball,
// whose centre and radius are that fraction of the way between theirs:
//
//     ( eye )- - - - - - ____ - - - - - - - - (body)
//     (     )- - - - - -/(  )\- - - - - - - -
//     _________________/      \_______________________
//
// If that ball is wholly underground, it blocks them all. A table says for each point of the map how low a
// ball must be for that, so the proof is a walk along the line with a look-up or two a step.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/world/terrain.hpp"
#include "server/visibility/occluder.hpp"

namespace fogline {

class Hills final : public Occluder {
 public:
  // The last holds a light and the ground that it lights, with all that the gate adds to that.
  static constexpr std::array<float, 8> radii_m{16, 28, 40, 52, 66, 84, 112, 160};

  // Takes some tens of milliseconds, so a server that is running builds it on another thread.
  explicit Hills(const Terrain& terrain);

  bool hides(const Ball& eye, const Ball& body, Ball& solid) const override;
  unsigned may_hide(const Ball& eye, std::span<const Ball, batch> bodies) const override;

 private:
  struct Walk;
  struct Abreast;
  struct Burial;

  std::size_t burial_index(std::size_t level, int column, int row) const;
  bool walk_line(const Ball& eye, const Ball& body, Ball& solid) const;
  Abreast abreast(const Walk& walk, int step) const;
  Burial burial(const Abreast& point, std::size_t level) const;
  Ball roomiest_ball(const Walk& walk, int step, const Burial& found) const;

  int side_;  // vertices
  float cell_m_;
  float cells_per_m_;
  // For each radius and vertex, the height below which such a ball is buried there, in the terrain's steps.
  std::vector<std::int16_t> burials_;
  // For each square of vertices, the highest that the top of a buried ball can be. It stays in the cache, and
  // settles most steps.
  int tile_side_;
  std::vector<std::int32_t> tile_tops_;
  std::vector<float> wide_tops_m_;  // the same with each square's neighbours, which settles most lines
  float highest_top_m_;
};

}  // namespace fogline
