#include "server/world/pings.hpp"

#include <algorithm>
#include <tuple>

namespace fogline {
namespace {

// A pilot has no more than this at once, even among thousands of craft. Pilots are found first, and the
// nearest.
constexpr std::size_t most_echoes = 256;

vec3 coarse(vec3 position) {
  return (glm::floor(position / blip_cell_m) + 0.5f) * blip_cell_m;
}

}  // namespace

EntityId Pings::add_blip(vec3 position, Rgb color) {
  Look look = Look::of(Kind::blip);
  look.color = color;
  look.born = static_cast<std::uint32_t>(now_);
  const EntityId entity = entities_.add(look, Motion::of(position, {}));
  blips_.push_back({entity, entities_.bodies()[entity].serial, now_});
  return entity;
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
  const auto later = [&](const Found& a, const Found& b) {
    return std::pair(a.is_drone, shown(a)) > std::pair(b.is_drone, shown(b));
  };
  std::ranges::make_heap(found, later);
  std::vector<Found> echoes;
  for (; !found.empty() && echoes.size() < most_echoes; found.pop_back()) {
    std::ranges::pop_heap(found, later);
    if (!terrain.blocks(from, found.back().position)) echoes.push_back(found.back());
  }
  std::ranges::sort(echoes, {}, shown);

  std::erase_if(sender.blips, [&](EntityId blip) {
    const bool is_old_echo = entities_.looks()[blip].color == echo_color;
    if (is_old_echo) entities_.remove(blip);
    return is_old_echo;
  });
  for (const Found& craft : echoes) sender.blips.push_back(add_blip(craft.blip, echo_color));
}

void Pings::expire(std::span<Pilot* const> pilots) {
  remove_born_by(now_ - settings_.ticks(blip_life_s), pilots);
}

void Pings::clear(std::span<Pilot* const> pilots) {
  remove_born_by(now_, pilots);
}

void Pings::remove_born_by(Tick last, std::span<Pilot* const> pilots) {
  if (blips_.empty() || blips_.front().born > last) return;
  for (; !blips_.empty() && blips_.front().born <= last; blips_.pop_front()) {
    const Blip& blip = blips_.front();
    if (entities_.bodies()[blip.entity].serial == blip.serial) entities_.remove(blip.entity);
  }
  const auto exists = [&](EntityId blip) { return entities_.bodies()[blip].serial != 0; };
  for (Pilot* pilot : pilots)
    pilot->blips.erase(pilot->blips.begin(), std::ranges::find_if(pilot->blips, exists));
}

}  // namespace fogline
