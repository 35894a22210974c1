#include "server/visibility/grid.hpp"

#include <cstring>
#include <glm/common.hpp>
#include <numeric>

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
    const std::uint32_t place = starts_[cells_[i] + 1]++;
    x_[place] = balls[i].centre.x;
    y_[place] = balls[i].centre.y;
    z_[place] = balls[i].centre.z;
    radius_[place] = balls[i].radius;
    indices_[place] = balls[i].index;
  }
}

FOGLINE_WIDE std::uint32_t* Grid::mark(glm::vec3 point, float reach, std::uint8_t* marks,
                                       std::uint32_t offset, std::uint32_t* batches) const {
  // Copies, which stay in registers: as far as the compiler knows, writing a mark could change any member.
  const Balls balls = this->balls();
  for_each_batch<batch>(point, reach, [&](std::size_t first) __attribute__((always_inline)) {
    std::array<std::uint8_t, batch> found;
    for (std::size_t i = 0; i < batch; ++i) found[i] = balls.is_within(first + i, point, reach) ? 1 : 0;
    std::memcpy(marks + offset + first, found.data(), batch);
    *batches++ = offset + first;
  });
  return batches;
}

}  // namespace fogline
