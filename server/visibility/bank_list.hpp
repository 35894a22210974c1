// The banks near one eye, and the least fog that they put on lines from it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/fog/formula.hpp"

namespace fogline {

// From the eye to some targets, with how far each end may really be from where the server holds it.
struct alignas(64) SlackLines {
  static constexpr std::size_t most = 32;  // so that a set of them is one word
  using Lanes = std::array<float, most>;

  Lanes x, y, z;  // the direction
  Lanes length_m, eye_slack_m, target_slack_m;
  Lanes depth;
};

class BankList {
 public:
  void clear() { count_ = 0; }
  bool empty() const { return count_ == 0; }
  void add(const FogBank& bank, vec3 eye);

  // Adds to the depth of each line in the set. No line between its two ends, each moved within its slack, has
  // less optical depth in the banks than that.
  void add_least_depths(SlackLines& lines, std::uint32_t set) const;

 private:
  // A line crosses few banks, so it is first held against many at a time.
  static constexpr std::size_t lanes = 32;
  struct alignas(64) Group {
    using Lanes = std::array<float, lanes>;

    Lanes x, y, z;    // from the eye
    Lanes tangent_m;  // a line that crosses the bank is nearest to its centre further on than this
    Lanes nearest_m;
    Lanes radius_m, density;
  };
  struct Crossings;

  template <std::size_t Lanes>
  static std::uint32_t crossed_in(const Group& group, vec3 direction, float length_m);

  std::vector<Group> groups_;  // past `count_` they hold what an earlier eye left
  std::size_t count_ = 0;
};

}  // namespace fogline
