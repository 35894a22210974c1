// The client's two places on the server's timeline: ahead for its own craft, and behind for everything else.
#pragma once

#include <cstdint>
#include <optional>

#include "common/world/flight.hpp"

namespace fogline {

// Others are drawn this far behind the newest snapshot, which rides out three lost ones at 30 Hz.
inline constexpr double draw_delay_s = 0.1;

// All its times are in ticks, with fractions.
class TickClock {
 public:
  explicit TickClock(int tick_rate) : rate_(tick_rate) {}

  // A snapshot of `tick` arrived, perhaps echoing an input's stamp.
  void heard(Tick tick, std::optional<std::uint16_t> echo);
  void advance(double now_s);

  double draw_time() const;
  // The controls for a tick must be sent when this reaches it.
  double input_time() const { return arriving_ + lead_; }
  std::uint16_t stamp() const;
  double round_trip_s() const;

 private:
  double rate_;
  std::optional<double> last_s_;
  Tick newest_ = 0;
  bool news_ = false;
  double arriving_ = 0;         // the tick whose snapshot should be arriving now
  double error_ = 0;            // of `arriving_`, still to be worked off
  std::optional<double> trip_;  // from `arriving_` when an input is sent to the tick that first has it
  double trip_spread_ = 0;
  double frame_ = 0;  // the longer of recent frames
  double lead_ = 0;
};

}  // namespace fogline
