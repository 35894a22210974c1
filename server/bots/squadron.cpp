#include "server/bots/squadron.hpp"

namespace fogline {

// Each has a stream of chance of its own, so that nothing out of its sight shifts what that gives.
void Squadron::give(PilotId bot, const Order& order) {
  auto found = bots_.find(bot);
  if (found == bots_.end()) found = bots_.emplace(bot, Random(secret_, bots_made_++)).first;
  found->second.give(order);
}

void Squadron::fly(World& world, const Skill& skill, float dt) {
  if (bots_.empty()) return;
  airborne_.clear();
  for (const Pilot* pilot : world.pilots()) {
    if (pilot->alive() && !pilot->shield)
      airborne_.push_back({pilot->craft.position_m(), pilot->id, pilot->team});
  }
  for (auto& [id, bot] : bots_) {
    Pilot& pilot = *world.pilot(id);
    pilot.controls = bot.fly(Eyes(world, pilot, airborne_), skill, dt);
  }
}

}  // namespace fogline
