#include "server/bots/eyes.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace fogline {
namespace {

constexpr float furthest_noticed_m = 1200;
constexpr std::size_t most_enemies = 4;

float distance2(vec3 a, vec3 b) {
  return dot(a - b, a - b);
}

}  // namespace

float Eyes::factor_of(EntityId entity) const {
  return world_.senses().factor(self_.id, eye_, world_.entities().bodies()[entity]);
}

std::optional<Sighting> Eyes::sight_of(const Pilot& pilot) const {
  const float plain_factor = factor_of(*pilot.entity);
  float factor = plain_factor;
  // They are all in one place, so one glow is as bright as another.
  for (const auto glow :
       {pilot.flash, pilot.exhaust, pilot.glint, pilot.lamp, world_.mode_entities().glow_on(pilot)}) {
    if (!glow) continue;
    factor = factor_of(*glow);
    break;
  }
  const vec3 at = pilot.craft.position_m();
  if (factor == 0 || terrain().blocks(eye_, at)) return std::nullopt;
  return Sighting{
      pilot.id, at, pilot.craft.velocity_mps(), factor, plain_factor > 0, plain_factor > 0 && pilot.fumes};
}

std::vector<Sighting> Eyes::enemies() const {
  const float reach_m = std::min(fog().range_m * fog().light_scale, furthest_noticed_m);
  std::vector<std::pair<float, PilotId>> nearby;
  for (const Airborne& craft : airborne_) {
    const float apart2 = distance2(craft.position, eye_);
    if (apart2 <= reach_m * reach_m && craft.pilot != self_.id && !is_friend(craft))
      nearby.emplace_back(apart2, craft.pilot);
  }
  // A heap, since in a crowd the first few are enough. However many are hidden, it looks on past them.
  std::ranges::make_heap(nearby, std::greater());
  std::vector<Sighting> seen;
  for (; !nearby.empty() && seen.size() < most_enemies; nearby.pop_back()) {
    std::ranges::pop_heap(nearby, std::greater());
    if (const auto sighting = sight_of(*world_.pilot(nearby.back().second))) seen.push_back(*sighting);
  }
  return seen;
}

std::optional<Sighting> Eyes::tagged(int tag) const {
  const float reach_m = std::min(fog().range_m * fog().light_scale, furthest_noticed_m);
  std::optional<Sighting> newest;
  std::uint32_t newest_serial = 0;
  for (const auto& item : world_.mode_entities().items()) {
    if (!item || item->tag != tag || item->carrier == &self_) continue;
    const Body& body = world_.entities().bodies()[item->entity];
    if (body.serial < newest_serial || distance2(body.position, eye_) > reach_m * reach_m ||
        !world_.senses().sees(self_.id, eye_, body))
      continue;
    newest_serial = body.serial;
    newest = {.position = body.position,
              .velocity = world_.entities().motions()[item->entity].velocity_mps()};
  }
  return newest;
}

std::optional<vec3> Eyes::new_blip(Tick since) const {
  constexpr std::size_t most_weighed = 4;
  constexpr float same_craft_m = 1.5f * blip_cell_m;
  const Entities& entities = world_.entities();
  std::vector<vec3> places;
  for (const EntityId blip : self_.blips) {
    if (static_cast<std::int32_t>(entities.looks()[blip].born - static_cast<std::uint32_t>(since)) > 0)
      places.push_back(entities.bodies()[blip].position);
  }
  const std::size_t weighed = std::min(places.size(), most_weighed);
  std::ranges::partial_sort(places, places.begin() + static_cast<std::ptrdiff_t>(weighed), {},
                            [&](vec3 place) { return distance2(place, eye_); });
  for (const vec3 place : std::span(places).first(weighed)) {
    const auto accounts_for_it = [&](const Airborne& craft) {
      return is_friend(craft) && craft.pilot != self_.id &&
             distance2(craft.position, place) < same_craft_m * same_craft_m &&
             sight_of(*world_.pilot(craft.pilot));
    };
    if (self_.team == 0 || std::ranges::none_of(airborne_, accounts_for_it)) return place;
  }
  return std::nullopt;
}

}  // namespace fogline
