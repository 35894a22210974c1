#include "server/visibility/gate.hpp"

#include <algorithm>
#include <bit>

namespace fogline {
namespace {

using Test = Sight::Test;

constexpr float large_radius_m = 32;
// Asking an occluder is dear, and dearer for a long line. What is in view is asked about in each round if it
// is piloted. The rest wait several rounds, and twice as many each time that their distance doubles.
constexpr std::uint32_t retest_ticks = 8;
constexpr std::uint32_t unpiloted_rounds = 4;
constexpr float long_line_m = 2000;
constexpr std::size_t least_hints = 64;

// Lower goes first.
float precedence(const Body& body, float distance2) {
  return distance2 * body.remoteness * body.remoteness;
}

float distance2(vec3 a, vec3 b) {
  return dot(a - b, a - b);
}

}  // namespace

void Gate::index(std::span<const Body> bodies) {
  bodies_ = bodies;
  // It never shrinks, since a viewshed may still hold a body from the end of a longer span.
  indexed_.resize(std::max(indexed_.size(), bodies.size()));
  std::ranges::fill(std::span(indexed_).subspan(bodies.size()), Indexed{});
  for (auto& balls : balls_) balls.clear();
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    const GridIndex sized = body.radius_m > large_radius_m ? large : small;
    const GridIndex glowing = body.lights_ground ? lights : glows;
    const GridIndex unlit = body.screen_radius_m > 0 ? screens : sized;
    const GridIndex grid = body.glows ? glowing : unlit;
    if (body.addressed) {
      indexed_[i] = {body.position, INFINITY, body.serial, i * 8 + addressed};
      continue;
    }
    indexed_[i] = {body.position, Sight::reach_m(body, margin_, Test::to_stay), body.serial, grid};
    if (body.serial != 0)
      balls_[grid].push_back({body.position, Sight::reach_m(body, margin_, Test::to_enter), i});
  }
  for (std::size_t i = 0; i < grid_count; ++i) {
    grids_[i].build(balls_[i]);
    const std::span indices = grids_[i].indices();
    for (std::uint32_t place = 0; place < indices.size(); ++place)
      indexed_[indices[place]].spot = place * 8 + i;
  }
}

void Gate::look(const Viewer& viewer, Viewshed& view, Room room, Scratch& scratch) const {
  Sight sight(viewer, margin_, scratch.banks_);
  find_screens(sight, view, scratch.screens_);
  sight.set_screens(scratch.screens_);
  review(viewer.eye, sight, view, scratch);
  if (viewer.occluder != nullptr) review_occlusion(sight, view);
  const float worth_an_id = shed_furthest(view, room.ids, scratch.precedences_);
  find_newcomers(viewer, sight, worth_an_id, view, scratch);
  admit(scratch.newcomers_, view, room);
}

Gate::Verdict Gate::judge(const Viewer& viewer, const Body& body) const {
  std::vector<FogBank> banks;
  std::vector<FogBank> found;
  Sight sight(viewer, margin_, banks);
  find_screens(sight, {}, found);
  sight.set_screens(found);
  if (body.addressed) {
    const auto is_it = [&](std::uint32_t index) { return bodies_[index].serial == body.serial; };
    return std::ranges::any_of(viewer.addressed, is_it) ? Verdict::shows : Verdict::fogged;
  }
  if (!sight.is_in_range(body, Test::to_enter) || !sight.gets_through(body, Test::to_enter))
    return Verdict::fogged;
  Occluder::Hint hint = 0;
  return sight.is_occluded(body, Test::to_enter, hint) ? Verdict::occluded : Verdict::shows;
}

// Only a screen that the viewer has, or is about to be sent, may count: a hidden one must change nothing.
void Gate::find_screens(const Sight& sight, const Viewshed& view, std::vector<FogBank>& found) const {
  std::vector<const Body*> counted;
  grids_[screens].find(sight.eye().centre, sight.range_m(false), [&](std::uint32_t index) {
    const Body& body = bodies_[index];
    const auto is_it = [&](const Viewshed::Sighting& sighting) { return sighting.serial == body.serial; };
    Occluder::Hint hint = 0;
    if (body.density > 0 &&
        (std::ranges::any_of(view.sightings(), is_it) ||
         (sight.gets_through(body, Test::to_enter) && !sight.is_occluded(body, Test::to_enter, hint))))
      counted.push_back(&body);
  });
  // Their depths are summed, and the grid's order, which hidden bodies affect, would change the rounding.
  std::ranges::sort(counted, {}, &Body::serial);
  found.clear();
  for (const Body* body : counted) found.push_back({body->position, body->screen_radius_m, body->density});
}

// Sends off what has gone or become hidden, and has the grids skip the rest.
void Gate::review(vec3 eye, const Sight& sight, Viewshed& view, Scratch& scratch) const {
  while (!view.sightings_.empty() && !view.sightings_.back().taken) view.sightings_.pop_back();
  view.departed_.clear();
  // Measured from the eye itself, these settle all but the few that are near the edge.
  const float lean_m = glm::distance(eye, sight.eye().centre);
  const std::array ranges_m{sight.range_m(false) - lean_m,       sight.range_m(false) - lean_m,
                            sight.range_m(true, false) - lean_m, sight.range_m(true) - lean_m,
                            sight.range_m(false) - lean_m,       0.0f};
  const Indexed* indexed = indexed_.data();
  const bool regional = sight.is_regional();
  scratch.kept_.resize(std::max(scratch.kept_.size(), view.sightings_.size()));
  scratch.doubtful_.resize(scratch.kept_.size());
  Spot* kept = scratch.kept_.data();
  Viewshed::Sighting** doubtful = scratch.doubtful_.data();
  // This is the server's hottest loop, so it makes no calls.
  for (Viewshed::Sighting& sighting : view.sightings_) {
    if (!sighting.in_view()) continue;
    const Indexed& body = indexed[sighting.body];
    const float limit_m = ranges_m[body.spot % 8] + body.reach_m;
    sighting.distance2 = distance2(body.position, eye);
    if (body.serial == sighting.serial && sighting.distance2 <= limit_m * limit_m && !regional) [[likely]] {
      *kept++ = body.spot;
    } else {
      *doubtful++ = &sighting;
    }
  }
  for (Viewshed::Sighting* sighting : std::span(scratch.doubtful_.data(), doubtful)) {
    const std::uint32_t index = sighting->body;
    if (indexed[index].serial == sighting->serial && sight.is_in_range(bodies_[index], Test::to_stay) &&
        sight.gets_through(bodies_[index], Test::to_stay)) {
      *kept++ = indexed[index].spot;
    } else {
      view.depart(*sighting);
    }
  }

  // Marking the grids is a loop of its own: a store whose address waits on a cache miss holds up later loads.
  auto& skips = scratch.skips_;
  for (std::size_t i = 0; i < grid_count; ++i) skips[i].clear(grids_[i]);
  const std::array markers{skips[small].adder(), skips[large].adder(), skips[glows].adder(),
                           skips[lights].adder(), skips[screens].adder()};
  scratch.addressed_.clear();
  for (const Spot spot : std::span(scratch.kept_.data(), kept)) {
    if (spot % 8 == addressed) {
      scratch.addressed_.push_back(spot / 8);
    } else {
      markers[spot % 8](spot / 8);
    }
  }
}

// Turns go by the view's own ids, so that hidden bodies have no say in whose turn it is.
void Gate::review_occlusion(const Sight& sight, Viewshed& view) const {
  const std::uint32_t round = ++view.looks_ / retest_ticks;
  for (std::size_t id = view.looks_ % retest_ticks; id < view.sightings_.size(); id += retest_ticks) {
    Viewshed::Sighting& sighting = view.sightings_[id];
    if (!sighting.in_view()) continue;
    const auto lengths =
        static_cast<std::uint32_t>(std::min(std::sqrt(sighting.distance2) / long_line_m, 7.0f));
    const std::uint32_t rounds = sighting.piloted ? 1 : unpiloted_rounds * std::bit_ceil(lengths + 1);
    if (((round + id / retest_ticks) & (rounds - 1)) != 0) continue;
    Occluder::Hint hint = 0;
    if (sight.is_occluded(bodies_[sighting.body], Test::to_stay, hint)) view.depart(sighting);
  }
}

// What is occluded must be asked about on every tick, or it would come out late. The hints make that cheap.
void Gate::find_newcomers(const Viewer& viewer, const Sight& sight, float worth_an_id, Viewshed& view,
                          Scratch& scratch) const {
  std::vector<Newcomer>& newcomers = scratch.newcomers_;
  newcomers.clear();
  for (std::size_t i = 0; i < grid_count; ++i) {
    grids_[i].find(sight.eye().centre, sight.range_m(i == glows || i == lights, i == lights),
                   scratch.skips_[i], [&](std::uint32_t index) {
                     const Body& body = bodies_[index];
                     const float apart2 = distance2(body.position, viewer.eye);
                     if (body.owner != viewer.id && precedence(body, apart2) < worth_an_id &&
                         sight.gets_through(body, Test::to_enter))
                       newcomers.push_back({precedence(body, apart2), apart2, body.serial, index});
                   });
  }
  std::ranges::sort(scratch.addressed_);
  for (const std::uint32_t index : viewer.addressed) {
    const Body& body = bodies_[index];
    const float apart2 = distance2(body.position, viewer.eye);
    if (precedence(body, apart2) < worth_an_id && !std::ranges::binary_search(scratch.addressed_, index))
      newcomers.push_back({precedence(body, apart2), apart2, body.serial, index});
  }
  if (viewer.occluder == nullptr) return;

  // Bodies share a hint when their indices collide, so there are a few times as many hints as bodies.
  std::vector<Occluder::Hint>& hints = view.hints_;
  const std::size_t wanted =
      std::bit_ceil(std::min(std::max(4 * newcomers.size(), least_hints), bodies_.size()));
  if (wanted > hints.size() || 8 * wanted < hints.size()) hints = std::vector<Occluder::Hint>(wanted);
  std::erase_if(newcomers, [&](const Newcomer& newcomer) {
    return sight.is_occluded(bodies_[newcomer.body], Test::to_enter,
                             hints[newcomer.body & (hints.size() - 1)]);
  });
}

// A view that is nearly out of ids keeps only its nearest bodies, so that some ids are always free for what
// comes close. Returns the precedence below which a newcomer is worth one.
float Gate::shed_furthest(Viewshed& view, std::size_t ids, std::vector<float>& precedences) const {
  for (Viewshed::Sighting& sighting :
       std::span(view.sightings_).subspan(std::min(ids, view.sightings_.size()))) {
    if (sighting.in_view()) view.depart(sighting);
  }
  const std::size_t keep = ids - ids / 8;
  if (view.size() < keep) return INFINITY;

  precedences.clear();
  for (const Viewshed::Sighting& sighting : view.sightings_) {
    if (sighting.in_view()) precedences.push_back(precedence(bodies_[sighting.body], sighting.distance2));
  }
  std::ranges::nth_element(precedences, precedences.begin() + static_cast<std::ptrdiff_t>(keep) - 1);
  const float last_kept = precedences[keep - 1];
  for (Viewshed::Sighting& sighting : view.sightings_) {
    if (sighting.in_view() && precedence(bodies_[sighting.body], sighting.distance2) > last_kept)
      view.depart(sighting);
  }
  return 0.8f * last_kept;  // clearly nearer, or two bodies would take turns at one id
}

void Gate::admit(std::span<Newcomer> newcomers, Viewshed& view, Room room) const {
  // Ties go by age, not by index: which slot a body has depends on what else has come and gone.
  const auto nearer = [](const Newcomer& a, const Newcomer& b) {
    return a.precedence != b.precedence ? a.precedence < b.precedence : a.serial < b.serial;
  };
  if (newcomers.size() > room.arrivals) {
    std::ranges::nth_element(newcomers, newcomers.begin() + static_cast<std::ptrdiff_t>(room.arrivals),
                             nearer);
    newcomers = newcomers.first(room.arrivals);
  }
  std::ranges::sort(newcomers, nearer);

  view.arrived_.clear();
  Viewshed::Id id = 0;
  for (const Newcomer& newcomer : newcomers) {
    while (id < view.sightings_.size() && view.sightings_[id].taken) ++id;
    if (id >= room.ids) break;
    if (id == view.sightings_.size()) view.sightings_.emplace_back();
    view.sightings_[id] = {newcomer.body, newcomer.serial, newcomer.distance2, true,
                           bodies_[newcomer.body].piloted};
    view.arrived_.push_back(id);
  }
  view.size_ += view.arrived_.size();
}

}  // namespace fogline
