// The gate's index, which all of a tick's viewers share.
#include "server/visibility/gate.hpp"

#include <algorithm>
#include <utility>

namespace fogline {

Gate::GridIndex Gate::grid_of(const Body& body) {
  constexpr float large_radius_m = 32;
  if (body.addressed) return addressed;
  if (body.screen_radius_m > 0) return screens;
  const GridIndex unlit = body.radius_m > large_radius_m ? large : small;
  const GridIndex glowing = body.lights_ground ? lights : glows;
  return body.glows ? glowing : unlit;
}

void Gate::index(std::span<const Body> bodies) {
  bodies_ = bodies;
  ++indexings_;
  // It never shrinks, since a viewshed may still hold a body from the end of a longer span.
  indexed_.resize(std::max(indexed_.size(), bodies.size()));
  born_at_.resize(indexed_.size());
  std::ranges::fill(std::span(indexed_).subspan(bodies.size()), Indexed{});
  for (auto& balls : balls_) balls.clear();
  for (auto& balls : surprise_balls_) balls.clear();

  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    const Indexed before =
        std::exchange(indexed_[i], {body.position, INFINITY, body.serial, i * 8 + addressed});
    if (body.serial == 0) continue;
    const bool born = before.serial != body.serial;
    if (born) born_at_[i] = indexings_;
    const GridIndex grid = grid_of(body);
    if (grid == addressed) continue;

    indexed_[i].reach_m = Sight::reach_m(body, margin_, Sight::Test::to_stay);
    const Grid::Ball ball{
        body.position,
        Sight::reach_m(body, margin_, grid == screens ? Sight::Test::to_enter : Sight::Test::soon), i};
    balls_[grid].push_back(ball);
    if (grid == screens) continue;
    const vec3 moved = body.position - before.position;
    const float longest_m = body.stride_m * 1.01f + 0.1f;  // with rounding
    if (born) {
      surprise_balls_[body.glows ? born_glowing : born_unlit].push_back(ball);
    } else if (dot(moved, moved) > longest_m * longest_m) {
      surprise_balls_[jumped].push_back(ball);
    }
  }
  for (std::size_t i = 0; i < surprise_count; ++i) surprises_[i].build(surprise_balls_[i]);
  for (std::size_t i = 0; i < grid_count; ++i) {
    grids_[i].build(balls_[i]);
    const std::span indices = grids_[i].indices();
    for (std::uint32_t place = 0; place < indices.size(); ++place)
      indexed_[indices[place]].spot = place * 8 + i;
  }
}

}  // namespace fogline
