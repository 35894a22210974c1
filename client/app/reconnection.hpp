// When to try a lost server again.
#pragma once

#include <optional>
#include <utility>

#include "client/app/server_connection.hpp"

namespace fogline {

class Reconnection {
 public:
  // Call it when a connection, or a try, has ended for a reason that may pass. Returns whether to try again.
  bool lost(Destination destination, double now_s) {
    if (!give_up_s_) give_up_s_ = now_s + patience_s;
    if (now_s > *give_up_s_) return false;
    next_ = std::move(destination);
    next_s_ = now_s + pause_s;
    return true;
  }

  std::optional<Destination> take_due(double now_s) {
    return now_s >= next_s_ ? std::exchange(next_, std::nullopt) : std::nullopt;
  }

  bool under_way() const { return give_up_s_.has_value(); }

 private:
  static constexpr double patience_s = 60;
  static constexpr double pause_s = 1;  // by which a server that is shutting down has closed its port

  std::optional<double> give_up_s_;
  std::optional<Destination> next_;
  double next_s_ = 0;
};

}  // namespace fogline
