// One client's controls, filed by the tick that they are for. Sending more or sooner gains nothing.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "common/protocol/input.hpp"

namespace fogline {

class InputQueue {
 public:
  // Controls for ticks up to `last_tick` are late, and are dropped.
  void add(const Input& input, Tick last_tick);

  // The controls for a tick. If they are missing the last ones hold for a moment, and then the stick is let
  // go.
  const Controls& take(Tick tick, int tick_rate);

  int view_lag() const { return view_lag_; }
  std::optional<std::uint16_t> take_stamp() { return std::exchange(stamp_, std::nullopt); }

 private:
  static constexpr Tick capacity = 64;

  struct Slot {
    std::uint32_t tick = 0;
    Controls controls;
  };

  std::array<Slot, capacity> slots_{};
  Controls current_;
  Tick fresh_at_ = 0;
  int view_lag_ = 0;
  std::optional<std::uint16_t> stamp_;
};

}  // namespace fogline
