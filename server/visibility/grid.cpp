#include "server/visibility/grid.hpp"

#include <glm/common.hpp>
#include <numeric>

#include "server/visibility/lanes.hpp"

namespace fogline {
namespace {

constexpr float balls_per_cell = 4;

}  // namespace

void Grid::build(std::span<const Ball> balls) {
  indices_.resize(balls.size());
  if (balls.empty()) return;

  glm::vec2 least(balls[0].centre.x, balls[0].centre.z);
  glm::vec2 most = least;
  float largest = 0;
  for (const Ball& ball : balls) {
    least = glm::min(least, {ball.centre.x, ball.centre.z});
    most = glm::max(most, {ball.centre.x, ball.centre.z});
    largest = std::max(largest, ball.radius);
  }
  origin_ = least;
  largest_radius_ = largest;
  side_ = 1 + static_cast<int>(std::sqrt(static_cast<float>(balls.size()) / balls_per_cell));
  cells_per_m_ = static_cast<float>(side_) / std::max({most.x - least.x, most.y - least.y, 1.0f});

  // A counting sort, with the counts two places up so that placing the balls leaves each cell's start behind.
  starts_.assign(side_ * side_ + 2, 0);
  cells_.resize(balls.size());
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const glm::vec2 at = (glm::vec2(balls[i].centre.x, balls[i].centre.z) - origin_) * cells_per_m_;
    cells_[i] = cell(at.y) * side_ + cell(at.x);
    ++starts_[cells_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::vector<float>* values : {&x_, &y_, &z_, &radius_}) {
    values->resize(balls.size());
    values->resize(balls.size() + batch, NAN);
  }
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const std::uint32_t place = cells_[i] = starts_[cells_[i] + 1]++;
    x_[place] = balls[i].centre.x;
    y_[place] = balls[i].centre.y;
    z_[place] = balls[i].centre.z;
    radius_[place] = balls[i].radius;
    indices_[place] = balls[i].index;
  }
}

void Grid::set_earlier_centres(std::span<const glm::vec3> centres) {
  for (std::vector<float>& values : earlier_) {
    values.resize(centres.size());
    values.resize(centres.size() + batch, NAN);
  }
  float longest2 = 0;
  for (std::size_t i = 0; i < centres.size(); ++i) {
    const std::uint32_t place = cells_[i];
    for (int axis = 0; axis < 3; ++axis) earlier_[axis][place] = centres[i][axis];
    const glm::vec2 move(centres[i].x - x_[place], centres[i].z - z_[place]);
    longest2 = std::max(longest2, glm::dot(move, move));  // which passes over NaN
  }
  longest_move_ = std::sqrt(longest2);
}

// The earlier search is worked out again, with the very same arithmetic. That is quicker than reading what
// it found, since a ball has another place in every grid.
FOGLINE_WIDE Grid::Crossings* Grid::find_crossings(const Search& now, const std::optional<Search>& earlier,
                                                   Crossings* out, Prefetcher& ahead) const {
  // Copies, which stay in registers.
  const Balls balls = this->balls();
  const Balls earlier_balls{earlier_[0].data(), earlier_[1].data(), earlier_[2].data(), balls.radius};
  const Search search = now;
  const Search last = earlier.value_or(Search{now.point, NAN});
  const float reach = std::max(now.reach, last.reach + glm::distance(last.point, now.point) + longest_move_);
  for_each_batch<batch>(now.point, reach, [&](std::size_t first) __attribute__((always_inline)) {
    std::uint32_t bits = 0;
#pragma GCC unroll 2
    for (std::size_t i = 0; i < batch; ++i) {  // compilers vectorise this
      const std::uint32_t is = all_bits_if(balls.is_within(first + i, search.point, search.reach));
      const std::uint32_t was = all_bits_if(earlier_balls.is_within(first + i, last.point, last.reach));
      bits |= ((is ^ was) & lane_bits[i]) | (is & lane_bits[batch + i]);
    }
    *out = {static_cast<std::uint32_t>(first), static_cast<std::uint16_t>(bits),
            static_cast<std::uint16_t>(bits >> batch)};
    out += out->changed != 0 ? 1 : 0;
    if (first / batch % 2 == 0) ahead.step();
  });
  return out;
}

}  // namespace fogline
