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
  // Every search widens by the longest move, so a longer one than this counts as a jump.
  constexpr float longest_move_m = 50;
  static const vec3 nowhere(NAN);
  bodies_ = bodies;
  ++indexings_;
  // This never shrinks, since a viewshed may still hold a body from the end of a longer span.
  indexed_.resize(std::max(indexed_.size(), bodies.size()));
  outlines_.resize(indexed_.size());
  Marks marks(indexed_.size() + 1);
  for (auto& balls : balls_) balls.clear();
  for (auto& centres : earlier_centres_) centres.clear();

  for (std::uint32_t i = 0; i < indexed_.size(); ++i) {
    Indexed& last = indexed_[i];
    if (i >= bodies.size() || bodies[i].serial == 0) {
      marks[i + 1] = std::exchange(last.serial, 0) != 0 ? 1 : 0;
      continue;
    }
    const Body& body = bodies[i];
    const float reach_m = Sight::reach_m(body, margin_, Sight::Test::to_stay);
    const GridIndex grid = grid_of(body);
    const bool is_same = body.serial == last.serial;
    Ball& outline = outlines_[i];
    const vec3 move = body.position - outline.centre;
    const bool follows_on = is_same && grid == last.grid && reach_m == last.reach_m &&
                            body.owner == last.owner && dot(move, move) <= longest_move_m * longest_move_m;
    marks[i + 1] = follows_on ? 0 : 1;
    if (grid != addressed) {
      Grid::Ball& ball = balls_[grid].emplace_back();
      ball.centre = body.position;
      ball.radius = reach_m;
      ball.index = i;
      earlier_centres_[grid].push_back(follows_on ? outline.centre : nowhere);
    }
    outline.centre = body.position;
    outline.radius_m = Sight::outline_m(body);
    if (!follows_on) last = {body.serial, is_same ? last.born : indexings_, reach_m, body.owner, grid};
  }

  marks_ = std::make_shared<Marks>(std::move(marks));
  for (std::size_t i = 0; i < grid_count; ++i) {
    grids_[i].build(balls_[i]);
    grids_[i].set_earlier_centres(earlier_centres_[i]);
  }
}

}  // namespace fogline
