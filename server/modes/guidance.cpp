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

Objectives Guidance::objectives(PilotId pilot) {
  const Slots& slots = own(pilot).slots ? *own(pilot).slots : common_;
  return {merged(slots.waypoints, common_.waypoints), merged(slots.zones, common_.zones)};
}

std::uint64_t Guidance::revision(PilotId pilot) {
  return std::max(own(pilot).slots ? own(pilot).slots->revision : 0, common_.revision);
}

void Guidance::send(const Connections& connections, const Client& client) {
  Player& player = *client.player;
  if (const PilotStatus& now = status(player.pilot.id); player.status != now)
    connections.send(client, player.status = now);
  const PilotId pilot = player.viewpoint().id;
  if (std::exchange(player.objectives_revision, revision(pilot)) == revision(pilot)) return;
  if (Objectives shown = objectives(pilot); player.objectives != shown)
    connections.send(client, player.objectives = std::move(shown));
}

}  // namespace fogline
