#include "client/core/tick_clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/protocol/bits.hpp"

namespace fogline {
namespace {

constexpr double stamps_per_tick = 8;
constexpr double snap_s = 0.25;  // a smaller error is worked off by running a little fast or slow
constexpr double most_slew = 0.06;
constexpr double safety_s = 0.015;
constexpr double longest_trip_s = 3;
constexpr double longest_extrapolation_s = 0.5;

}  // namespace

void TickClock::heard(Tick tick, std::optional<std::uint16_t> echo) {
  news_ |= tick > newest_;
  newest_ = std::max(newest_, tick);
  if (!echo) return;
  const auto now = static_cast<std::int64_t>(static_cast<double>(tick) * stamps_per_tick);
  const double trip = std::clamp(static_cast<double>(now - unwrap(*echo, now)) / stamps_per_tick, -1.0,
                                 longest_trip_s * rate_);
  // One input that a stall held up should not move the estimate far.
  const double surprise = std::clamp(trip - trip_.value_or(trip), -snap_s * rate_, snap_s * rate_);
  trip_ = trip_.value_or(trip) + surprise / 8;
  trip_spread_ += (std::abs(surprise) - trip_spread_) / 16;
}

void TickClock::advance(double now_s) {
  const double elapsed = (now_s - last_s_.value_or(now_s)) * rate_;
  const double slew = elapsed * most_slew;
  arriving_ += elapsed;
  if (std::exchange(news_, false)) {
    const double error = static_cast<double>(newest_) - arriving_;
    const bool snap = !last_s_ || std::abs(error) > snap_s * rate_;
    if (snap) arriving_ += error;
    error_ = snap ? 0 : error_ + (error - error_) / 8;
  }
  const double correction = std::clamp(error_, -slew, slew);
  arriving_ += correction;
  error_ -= correction;
  last_s_ = now_s;

  // Controls are made once a frame, so a slow frame rate needs them made that much sooner.
  const double frame = std::min(elapsed, snap_s * rate_);
  frame_ += (frame - frame_) * (frame > frame_ ? 0.3 : 0.02);
  const double wanted = trip_.value_or(0) + 1.5 * trip_spread_ + frame_ + safety_s * rate_;
  lead_ = std::abs(wanted - lead_) > snap_s * rate_ / 2 ? wanted
                                                        : lead_ + std::clamp(wanted - lead_, -slew, slew);
}

double TickClock::draw_time() const {
  return std::min(arriving_ - draw_delay_s * rate_,
                  static_cast<double>(newest_) + longest_extrapolation_s * rate_);
}

std::uint16_t TickClock::stamp() const {
  return static_cast<std::uint16_t>(std::llround(arriving_ * stamps_per_tick));
}

double TickClock::round_trip_s() const {
  // An input waits half a tick, on average, for the server's next one.
  return std::max(trip_.value_or(0) - 0.5, 0.0) / rate_;
}

}  // namespace fogline
