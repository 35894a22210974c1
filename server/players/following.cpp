#include "server/players/following.hpp"

#include <algorithm>

#include "server/players/connections.hpp"

namespace fogline {
namespace {

constexpr int wreck_s = 2;  // for which the view stays with a pilot who is out

}  // namespace

bool may_follow(const Pilot& follower, const Pilot& other) {
  if (follower.is_spectator) return true;
  // The team must be the one that it had, or changing sides from the grave would be a way to spy.
  if (!follower.out || other.out || other.team != follower.out->team || other.team != follower.team)
    return false;
  return other.team != 0 || follower.killer == other.id;
}

const Pilot* next_to_follow(const World& world, const Pilot& follower, const Pilot* last) {
  const auto order = [&](const Pilot* pilot) {
    return std::pair(pilot->out.has_value(), last != nullptr && pilot->id <= last->id);
  };
  const Pilot* next = nullptr;
  for (const Pilot* pilot : world.pilots()) {
    if (may_follow(follower, *pilot) && (next == nullptr || order(pilot) < order(next))) next = pilot;
  }
  return next;
}

void follow(Player& player, const Pilot* pilot) {
  player.placements_shift += player.viewpoint().placements + 1;
  player.followed = pilot;
  player.placements_shift -= player.viewpoint().placements;
  player.objectives_revision = UINT64_MAX;
  player.view.start_afresh();
}

void apply_following_rules(const World& world, int tick_rate, Player& player) {
  const Pilot& own = player.pilot;
  const Pilot* now = player.followed;
  if (now == nullptr && !own.is_spectator && !own.out) return;
  const auto is_long_out = [&](const Pilot& pilot) {
    return pilot.out && world.tick() - pilot.out->since >= wreck_s * tick_rate;
  };
  if (now != nullptr && may_follow(own, *now) && !is_long_out(*now)) return;
  const Pilot* next = own.is_spectator || is_long_out(own) ? next_to_follow(world, own, now) : nullptr;
  // When all are out, a spectator stays where they are.
  if (next != now && (next == nullptr || now == nullptr || !next->out)) follow(player, next);
}

}  // namespace fogline
