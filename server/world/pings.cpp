#include "server/world/pings.hpp"

#include <algorithm>
#include <tuple>

namespace fogline {
namespace {

// This bounds what a ping can cost among thousands of craft. Pilots are found first, and the nearest.
constexpr std::size_t most_echoes = 256;

vec3 coarse(vec3 position) {
  return (glm::floor(position / blip_cell_m) + 0.5f) * blip_cell_m;
}

}  // namespace

EntityId Pings::add_blip(vec3 position, Rgb color) {
  Look look = Look::of(Kind::blip);
  look.color = color;
  look.born = static_cast<std::uint32_t>(now_);
  return blips_.emplace_back(entities_.add(look, Motion::of(position, {})));
}

void Pings::send(Pilot& sender, float range_m, const Terrain& terrain, const Targets& targets) {
  struct Found {
    bool is_drone;
    float distance_m;
    vec3 blip;
    vec3 position;
  };
  const vec3 from = sender.craft.position_m();
  const float reach_m = ping_reach_m(range_m);
  const EntityId own_blip = add_blip(coarse(from), sender_color);
  std::vector<Found> found;
  targets.grid.find(from, reach_m * ping_heard_share - hit_radius_m, [&](std::uint32_t target) {
    Pilot* pilot = targets.pilot(target);
    if (pilot == &sender) return;
    if (pilot != nullptr) pilot->blips.push_back(own_blip);
    const vec3 at = targets.position(target, 0);
    if (glm::distance(from, at) <= reach_m)
      found.push_back({pilot == nullptr, glm::distance(from, coarse(at)), coarse(at), at});
  });
  // The blips' order decides their ids, so it must follow from no more than the blips themselves show.
  const auto shown = [](const Found& craft) {
    return std::tuple(craft.distance_m, craft.blip.x, craft.blip.y, craft.blip.z);
  };
  std::ranges::sort(found, {}, [&](const Found& craft) { return std::pair(craft.is_drone, shown(craft)); });
  std::size_t echoes = 0;
  for (std::size_t i = 0; i < found.size() && echoes < most_echoes; ++i) {
    if (!terrain.blocks(from, found[i].position)) found[echoes++] = found[i];
  }
  found.resize(echoes);
  std::ranges::sort(found, {}, shown);
  for (const Found& craft : found) sender.blips.push_back(add_blip(craft.blip, echo_color));
}

void Pings::expire(std::span<Pilot* const> pilots) {
  const auto is_alive = [&](EntityId blip) {
    const std::uint32_t age = static_cast<std::uint32_t>(now_) - entities_.looks()[blip].born;
    return static_cast<float>(age) * settings_.tick_s() < blip_life_s;
  };
  if (blips_.empty() || is_alive(blips_.front())) return;
  for (Pilot* pilot : pilots)
    pilot->blips.erase(pilot->blips.begin(), std::ranges::find_if(pilot->blips, is_alive));
  for (; !blips_.empty() && !is_alive(blips_.front()); blips_.pop_front()) entities_.remove(blips_.front());
}

}  // namespace fogline
