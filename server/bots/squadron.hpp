// The bots that a mode has given orders to.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "server/bots/bot.hpp"

namespace fogline {

class Squadron {
 public:
  explicit Squadron(std::uint64_t secret = 0) : secret_(secret) {}

  void give(PilotId bot, const Order& order);
  void dismiss(PilotId bot) { bots_.erase(bot); }
  // Sets their controls for the coming tick.
  void fly(World& world, const Skill& skill, float dt);

 private:
  std::uint64_t secret_;
  std::uint64_t bots_made_ = 0;
  std::map<PilotId, Bot> bots_;
  std::vector<Airborne> airborne_;
};

}  // namespace fogline
