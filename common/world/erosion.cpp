#include "common/world/erosion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "common/world/noise.hpp"

namespace fogline {
namespace {

constexpr float diagonal = std::numbers::sqrt2_v<float>;
constexpr float river_area_m2 = 1.2e6f;
constexpr float stream_area_m2 = 2.5e4f;

// The four straight neighbours, then the four diagonal ones.
std::array<int, 8> neighbours(int side) {
  return {-1, 1, -side, side, -side - 1, -side + 1, side - 1, side + 1};
}

struct Drainage {
  std::vector<int> order;     // every land sample, after the one that it drains into
  std::vector<int> receiver;  // -1 in the sea
};

// Samples by level in whole metres, first in, first out. Nothing is added below the level being taken.
class LevelQueue {
 public:
  explicit LevelQueue(std::size_t samples) : next_(samples, -1) { first_.fill(-1); }

  void push(int sample, float height_m) {
    const int level = std::clamp(static_cast<int>(height_m), level_, levels - 1);
    (first_[level] < 0 ? first_[level] : next_[last_[level]]) = sample;
    last_[level] = sample;
  }

  // -1 when empty.
  int pop() {
    while (first_[level_] < 0 && level_ < levels - 1) ++level_;
    const int sample = first_[level_];
    if (sample >= 0) first_[level_] = next_[sample];
    return sample;
  }

 private:
  static constexpr int levels = 2'048;

  int level_ = 0;
  std::array<int, levels> first_{};
  std::array<int, levels> last_{};
  std::vector<int> next_;
};

// Floods the land from the coast upward, so that hollows drain over their lowest rim.
Drainage drain(const HeightField& field, std::uint32_t seed) {
  const std::vector<float>& heights = field.heights;
  const auto steps = neighbours(field.side());
  Drainage drainage{.order = {}, .receiver = std::vector<int>(heights.size(), -1)};
  drainage.order.reserve(heights.size());
  LevelQueue queue(heights.size());
  const auto reach = [&](int from, int to) {
    if (heights[to] <= 0 || drainage.receiver[to] >= 0) return;
    drainage.receiver[to] = from;
    drainage.order.push_back(to);
    // The jitter keeps streams from running along the grid's eight directions.
    queue.push(to, heights[to] + 0.5f * field.cell_m() * lattice_unit(seed, to, 0));
  };
  // The border is always sea, so no land sample lacks a neighbour.
  for (int sample = field.side() + 1; sample < std::ssize(heights) - field.side() - 1; ++sample) {
    if (heights[sample] > 0) continue;
    for (int i = 0; i < 4; ++i) reach(sample, sample + steps[i]);
  }
  for (int sample = queue.pop(); sample >= 0; sample = queue.pop()) {
    for (const int step : steps) reach(sample, sample + step);
  }
  return drainage;
}

// The neighbour that water runs to, or the sample itself in a hollow.
int steepest_descent(const HeightField& field, const std::array<int, 8>& steps, int sample,
                     std::uint32_t bits) {
  int best = sample;
  float best_drop = 0;
  for (int i = 0; i < 8; ++i) {
    const float weight = static_cast<float>(24 + (bits >> 4 * i & 15)) * (i < 4 ? diagonal : 1);
    const float drop = (field.heights[sample] - field.heights[sample + steps[i]]) * weight;
    best = drop > best_drop ? sample + steps[i] : best;
    best_drop = std::max(drop, best_drop);
  }
  return best;
}

}  // namespace

void carve_valleys(HeightField& field, const Rivers& rivers, float strength) {
  std::vector<float>& heights = field.heights;
  const Drainage drainage = drain(field, rivers.seed);
  std::vector<float> area_m2(heights.size(), field.cell_m() * field.cell_m());
  for (auto sample = drainage.order.rbegin(); sample != drainage.order.rend(); ++sample) {
    area_m2[drainage.receiver[*sample]] += area_m2[*sample];
  }

  std::vector<float> graded(heights.size());
  std::vector<float> river_height(heights.size());
  for (const int sample : drainage.order) {
    const int below = drainage.receiver[sample];
    const int step = std::abs(sample - below);
    const float run_m = field.cell_m() * (step == 1 || step == field.side() ? 1 : diagonal);
    const float valley_side = std::min(0.12f + (graded[below] - river_height[below]) / rivers.valley_m, 1.0f);
    const float flow = area_m2[sample] / (stream_area_m2 * 4);
    const float slope = rivers.steepness * valley_side / std::sqrt(1 + flow);
    graded[sample] = std::min(graded[below] + slope * run_m, std::max(heights[sample], graded[below]));
    river_height[sample] = area_m2[sample] > river_area_m2 ? graded[sample] : river_height[below];
    heights[sample] = blend(heights[sample], graded[sample], strength);
  }
}

void carve_gullies(HeightField& field, std::uint32_t seed, float depth_m) {
  constexpr int longest_run = 12;
  const auto steps = neighbours(field.side());
  const auto samples = static_cast<int>(field.heights.size());
  std::vector<int> receiver(samples);
  for (int sample = 0; sample < samples; ++sample) {
    const bool land = field.heights[sample] > 0;
    receiver[sample] = land ? steepest_descent(field, steps, sample, lattice_hash(seed, sample, 0)) : sample;
  }
  std::vector<std::uint16_t> drops(samples);
  for (int start = 0; start < samples; ++start) {
    int sample = start;
    for (int run = 0; run < longest_run && receiver[sample] != sample; ++run) {
      sample = receiver[sample];
      ++drops[sample];
    }
  }
  for (int sample = 0; sample < samples; ++sample) {
    // Level ground is left alone. The drop is read before the receiver is cut, or after: both will do.
    const float drop_m = std::max(field.heights[sample] - field.heights[receiver[sample]], 0.0f);
    const auto flow = static_cast<float>(drops[sample]);
    field.heights[sample] -= std::min(depth_m, drop_m * 1.5f) * flow / (flow + longest_run);
  }
}

void weather(HeightField& field, float steepness, float creep) {
  const std::vector<float> before = field.heights;
  const float stable_m = steepness * field.cell_m();
  const int side = field.side();
  for (int row = 1; row < field.cells; ++row) {
    for (int sample = row * side + 1; sample < (row + 1) * side - 1; ++sample) {
      const auto gain = [&](int step) {
        const float rise_m = before[sample + step] - before[sample];
        const float held_m = std::min(std::max(rise_m, -stable_m), stable_m);
        return rise_m - held_m * (1 - creep);
      };
      field.heights[sample] += 0.16f * ((gain(-1) + gain(1)) + (gain(-side) + gain(side)));
    }
  }
}

}  // namespace fogline
