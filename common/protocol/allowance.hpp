// A token bucket: so much a second, with a burst saved up.
#pragma once

#include <algorithm>

namespace fogline {

class Allowance {
 public:
  constexpr Allowance(double per_s, double burst) : per_s_(per_s), burst_(burst), left_(burst) {}

  bool available(double now_s) {
    left_ = std::min(left_ + std::max(now_s - last_s_, 0.0) * per_s_, burst_);
    last_s_ = now_s;
    return left_ >= 1;
  }

  // May overdraw, for work whose size is known only afterwards.
  void charge(double amount) { left_ -= amount; }

  bool take(double now_s, double amount = 1) {
    if (!available(now_s)) return false;
    charge(amount);
    return true;
  }

  void lower_to(Allowance other, double now_s) {
    available(now_s);
    other.available(now_s);
    left_ = std::min(left_, other.left_);
  }

 private:
  double per_s_;
  double burst_;
  double left_;
  double last_s_ = 0;
};

}  // namespace fogline
