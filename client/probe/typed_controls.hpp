// The controls of a probe that a script flies, with the commands `hold` and `press`.
#pragma once

#include "common/console/console.hpp"
#include "common/world/flight.hpp"

namespace fogline {

class TypedControls {
 public:
  // This must outlive the console.
  void add_commands(Console& console);

  // The controls for one tick.
  Controls next();

 private:
  Answer hold(Arguments& words);
  Answer press(Arguments& words);

  Controls held_;
  bool trigger_pulled_ = false;  // since the last tick, so that the briefest pull fires
  // A tick takes one press of each, or two presses of the lamp would cancel out unseen.
  std::array<int, pressed_tools.size()> presses_waiting_{};
};

}  // namespace fogline
