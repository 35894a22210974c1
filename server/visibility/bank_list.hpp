// The banks near one eye, kept so that the few which a line crosses are quickly found.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "common/fog/formula.hpp"

namespace fogline {

class BankList {
 public:
  void clear() {
    banks_.clear();
    groups_.clear();
  }
  bool empty() const { return banks_.empty(); }

  void add(const FogBank& bank, vec3 eye) {
    const std::size_t lane = banks_.size() % lanes;
    if (lane == 0) groups_.emplace_back().gap_m.fill(INFINITY);
    const vec3 to_centre = bank.centre - eye;
    const float tangent2 = dot(to_centre, to_centre) - bank.radius_m * bank.radius_m;
    Group& group = groups_.back();
    group.x[lane] = to_centre.x;
    group.y[lane] = to_centre.y;
    group.z[lane] = to_centre.z;
    group.tangent_m[lane] = tangent2 > 0 ? std::sqrt(tangent2) : -INFINITY;
    group.gap_m[lane] = glm::length(to_centre) - bank.radius_m;
    banks_.push_back(bank);
  }

  // Calls `visit(bank)`, in the order added and until it returns false, for each bank that a line from the
  // eye may cross. A line points into a bank if the centre is further along it than the tangent is long.
  template <typename Visit>
  void cross(vec3 direction, float length_m, Visit visit) const {
    const FogBank* banks = banks_.data();
    for (const Group& group : groups_) {
      unsigned crossed = 0;
      for (std::size_t i = 0; i < lanes; ++i) {  // compilers vectorise this
        const float along_m = group.x[i] * direction.x + group.y[i] * direction.y + group.z[i] * direction.z;
        crossed |= lane_bits[i] & -(static_cast<unsigned>(along_m > group.tangent_m[i]) &
                                    static_cast<unsigned>(group.gap_m[i] < length_m));
      }
      for (; crossed != 0; crossed &= crossed - 1) {
        if (!visit(banks[std::countr_zero(crossed)])) return;
      }
      if (&group != &groups_.back()) banks += lanes;
    }
  }

 private:
  static constexpr std::size_t lanes = 16;
  static constexpr auto lane_bits = [] {
    std::array<unsigned, lanes> bits{};
    for (std::size_t i = 0; i < lanes; ++i) bits[i] = 1U << i;
    return bits;
  }();

  struct Group {
    std::array<float, lanes> x, y, z, tangent_m, gap_m;
  };

  std::vector<FogBank> banks_;
  std::vector<Group> groups_;
};

}  // namespace fogline
