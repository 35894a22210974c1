// The gate's index, which all of a tick's viewers share.
#include "server/visibility/gate.hpp"

#include <algorithm>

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
  // These never shrink, since a viewshed may still hold a body from the end of a longer span.
  births_.resize(std::max(births_.size(), bodies.size()));
  std::ranges::fill(std::span(births_).subspan(bodies.size()), Birth{});
  places_.assign(births_.size() + 1, 0);
  survivors_.assign(places_.size(), 0);
  for (auto& balls : balls_) balls.clear();

  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    if (births_[i].serial != body.serial) births_[i] = {body.serial, indexings_};
    if (body.serial == 0) continue;
    balls_[grid_of(body)].push_back({body.position, Sight::reach_m(body, margin_, Sight::Test::to_stay), i});
  }

  body_at_.assign(1, Body::nobody);
  const auto place = [&](std::uint32_t body) {
    places_[body + 1] = static_cast<Place>(body_at_.size());
    survivors_[body + 1] = births_[body].indexing == indexings_ ? 0 : places_[body + 1];
    body_at_.push_back(body);
  };
  for (std::size_t i = 0; i < grid_count; ++i) {
    grids_[i].build(balls_[i]);
    first_places_[i] = static_cast<Place>(body_at_.size());
    std::ranges::for_each(grids_[i].indices(), place);
    body_at_.resize(body_at_.size() + Grid::batch, Body::nobody);
  }
  first_places_[addressed] = static_cast<Place>(body_at_.size());
  std::ranges::for_each(balls_[addressed], place, &Grid::Ball::index);
}

}  // namespace fogline
