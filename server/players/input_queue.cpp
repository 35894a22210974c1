#include "server/players/input_queue.hpp"

namespace fogline {

void InputQueue::add(const Input& input, Tick last_tick) {
  const Tick newest = unwrap(input.tick, last_tick);
  for (int age = 0; age < input.count && newest - age > last_tick; ++age) {
    const Tick tick = newest - age;
    if (tick - last_tick <= capacity)
      slots_[tick % capacity] = {static_cast<std::uint32_t>(tick), input.controls[age]};
  }
  view_lag_ = input.view_lag;
  stamp_ = input.stamp;
}

const Controls& InputQueue::take(Tick tick, int tick_rate) {
  if (const Slot& slot = slots_[tick % capacity]; slot.tick == static_cast<std::uint32_t>(tick)) {
    current_ = slot.controls;
    fresh_at_ = tick;
  } else if (tick - fresh_at_ > tick_rate / 4) {
    current_ = {.presses = current_.presses};
  }
  return current_;
}

}  // namespace fogline
