#include "server/visibility/gate.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr float large_radius_m = 32;
constexpr std::size_t prefetch_ahead = 8;

float distance2(vec3 a, vec3 b) {
  return dot(a - b, a - b);
}

}  // namespace

void Gate::index(std::span<const Body> bodies) {
  bodies_ = bodies;
  small_balls_.clear();
  large_balls_.clear();
  light_balls_.clear();
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    if (body.serial == 0) continue;
    auto& sized = body.radius_m > large_radius_m ? large_balls_ : small_balls_;
    (body.glows ? light_balls_ : sized).push_back({body.position, body.radius_m + entry_margin_m(body), i});
  }
  small_.build(small_balls_);
  large_.build(large_balls_);
  lights_.build(light_balls_);
  last_look_.resize(bodies.size());
  candidates_.resize(bodies.size());
}

void Gate::look(const Viewer& viewer, Viewshed& view, std::size_t room) {
  if (++look_ == 0) {
    std::ranges::fill(last_look_, 0);
    look_ = 1;
  }
  const Sight sight(viewer.eye, viewer.fog);
  review(viewer, sight, view);

  newcomers_.clear();
  if (room > 0) {
    search(small_, viewer.fog.range_m, viewer, sight);
    search(large_, viewer.fog.range_m, viewer, sight);
    search(lights_, sight.light_range_m(), viewer, sight);
  }
  admit(view, room);
}

void Gate::review(const Viewer& viewer, const Sight& sight, Viewshed& view) {
  while (!view.sightings_.empty() && !view.sightings_.back().taken) view.sightings_.pop_back();
  view.departed_.clear();
  // Copies, which the compiler can hold in registers across the stores below.
  const std::span sightings(view.sightings_);
  const std::span bodies = bodies_;
  const std::span last_look(last_look_);
  const std::uint16_t look = look_;
  const vec3 eye = viewer.eye;
  for (Viewshed::Id id = 0; id < sightings.size(); ++id) {
    if (id + prefetch_ahead < sightings.size())
      __builtin_prefetch(bodies.data() + sightings[id + prefetch_ahead].body);
    Viewshed::Sighting& sighting = sightings[id];
    if (!sighting.in_view()) continue;
    if (sighting.body < bodies.size() && bodies[sighting.body].serial == sighting.serial) {
      const Body& body = bodies[sighting.body];
      const float apart2 = distance2(body.position, eye);
      if (sight.admits(body, apart2, margin_m)) {
        sighting.distance2 = apart2;
        last_look[sighting.body] = look;
        continue;
      }
    }
    // Where it went is not kept, not even as a distance.
    sighting = {.distance2 = sighting.distance2, .taken = true};
    view.departed_.push_back(id);
  }
  view.size_ -= view.departed_.size();
}

void Gate::search(const Grid& grid, float range_m, const Viewer& viewer, const Sight& sight) {
  std::uint32_t* next = candidates_.data();
  grid.runs_near(viewer.eye, range_m, [&, eye = viewer.eye, look = look_](std::span<const Grid::Ball> run) {
    // Whether a ball is new and whether it is near are each hard to predict, so neither is a branch.
    for (const Grid::Ball& ball : run) {
      *next = ball.index;
      next += static_cast<int>(last_look_[ball.index] != look) &
              static_cast<int>(Grid::within(ball, eye, range_m));
    }
  });
  for (const std::uint32_t index : std::span(candidates_.data(), next)) {
    const Body& body = bodies_[index];
    const float apart2 = distance2(body.position, viewer.eye);
    if (body.owner != viewer.id && sight.admits(body, apart2, entry_margin_m(body))) {
      newcomers_.push_back({apart2, body.serial, index});
    }
  }
}

void Gate::admit(Viewshed& view, std::size_t room) {
  // Ties go by age, not by index: which slot a body has depends on what else has come and gone.
  const auto nearer = [](const Newcomer& a, const Newcomer& b) {
    return a.distance2 != b.distance2 ? a.distance2 < b.distance2 : a.serial < b.serial;
  };
  const auto count = static_cast<std::ptrdiff_t>(std::min(room, newcomers_.size()));
  std::ranges::partial_sort(newcomers_, newcomers_.begin() + count, nearer);

  view.arrived_.clear();
  Viewshed::Id id = 0;
  for (const Newcomer& newcomer : std::span(newcomers_).first(count)) {
    while (id < view.sightings_.size() && view.sightings_[id].taken) ++id;
    if (id == view.sightings_.size()) view.sightings_.emplace_back();
    view.sightings_[id] = {newcomer.body, newcomer.serial, newcomer.distance2, true};
    view.arrived_.push_back(id);
  }
  view.size_ += view.arrived_.size();
}

}  // namespace fogline
