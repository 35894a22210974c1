// How long the last five seconds' ticks took.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <vector>

namespace fogline {

class TickTimes {
 public:
  void add(double ms, int tick_rate) {
    recent_.push_back(ms);
    if (std::ssize(recent_) > 5 * tick_rate) recent_.pop_front();
  }

  double quantile(double share) const {
    if (recent_.empty()) return 0;
    std::vector<double> sorted(recent_.begin(), recent_.end());
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))];
  }

 private:
  std::deque<double> recent_;
};

}  // namespace fogline
