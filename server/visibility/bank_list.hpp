// The banks near one eye, and the least fog that they put on a line from it.
#pragma once

#include <array>
#include <vector>

#include "common/fog/formula.hpp"

namespace fogline {

// From the eye to a target, with how far each end may really be from where the server holds it.
struct SlackLine {
  vec3 direction;
  float length_m;
  float eye_slack_m;
  float target_slack_m;
};

class BankList {
 public:
  void clear() {
    groups_.clear();
    count_ = 0;
  }
  bool empty() const { return count_ == 0; }
  void add(const FogBank& bank, vec3 eye);

  // No line between the two ends, each moved within its slack, has less optical depth in the banks than this.
  float least_depth(const SlackLine& line) const;

 private:
  // Which banks a line crosses cannot be foreseen, so it is quicker to work out all of them, several at a
  // time.
  static constexpr std::size_t lanes = 8;
  struct Group {
    std::array<float, lanes> x, y, z;  // from the eye
    std::array<float, lanes> eye_m, radius_m, per_radius_m, density;
  };

  std::vector<Group> groups_;
  std::size_t count_ = 0;
};

}  // namespace fogline
