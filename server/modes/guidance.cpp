#include "server/modes/guidance.hpp"

#include <algorithm>
#include <utility>

namespace fogline {
namespace {

template <typename T, std::size_t Count>
std::vector<T> merged(const std::array<std::optional<T>, Count>& own,
                      const std::array<std::optional<T>, Count>& common) {
  std::vector<T> shown;
  for (std::size_t slot = 0; slot < Count; ++slot) {
    if (const std::optional<T>& item = own[slot] ? own[slot] : common[slot]) shown.push_back(*item);
  }
  return shown;
}

}  // namespace

Guidance::Own& Guidance::own(PilotId pilot) {
  if (pilot >= std::ssize(own_)) own_.resize(pilot + 1);
  return own_[pilot];
}

Guidance::Slots& Guidance::slots_of(Whose whose) {
  if (!whose) return common_;
  std::unique_ptr<Slots>& slots = own(*whose).slots;
  if (!slots) slots = std::make_unique<Slots>();
  return *slots;
}

void Guidance::set(Whose whose, std::size_t slot, std::optional<Waypoint> waypoint) {
  Slots& slots = slots_of(whose);
  if (slots.waypoints[slot] != waypoint) slots.revision = ++revision_;
  slots.waypoints[slot] = std::move(waypoint);
}

void Guidance::set(Whose whose, std::size_t slot, std::optional<Zone> zone) {
  Slots& slots = slots_of(whose);
  if (slots.zones[slot] != zone) slots.revision = ++revision_;
  slots.zones[slot] = std::move(zone);
}

void Guidance::forget(const Pilot& pilot) {
  own(pilot.id) = {};
  const auto untie = [&](Slots& slots) {
    for (std::optional<Waypoint>& waypoint : slots.waypoints) {
      if (!waypoint || waypoint->tied_to != pilot.name) continue;
      waypoint.reset();
      slots.revision = ++revision_;
    }
  };
  untie(common_);
  for (const Own& other : own_) {
    if (other.slots) untie(*other.slots);
  }
}

void Guidance::clear() {
  own_.clear();
  common_ = {.revision = ++revision_};
}

void Guidance::send(const Connections& connections, const Client& client) {
  Player& player = *client.player;
  const Own& shown = own(player.pilot.id);
  if (player.status != shown.status) connections.send(client, player.status = shown.status);
  const Slots& slots = shown.slots ? *shown.slots : common_;
  const std::uint64_t revision = std::max(slots.revision, common_.revision);
  if (std::exchange(player.objectives_revision, revision) == revision) return;
  const Objectives objectives{merged(slots.waypoints, common_.waypoints), merged(slots.zones, common_.zones)};
  if (player.objectives != objectives) connections.send(client, player.objectives = objectives);
}

}  // namespace fogline
