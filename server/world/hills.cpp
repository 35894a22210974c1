#include "server/world/hills.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/vec2.hpp>
#include <map>
#include <span>

#include "common/base/process.hpp"
#include "server/world/low_steps.hpp"

namespace fogline {
namespace {

constexpr float step_m = 24;
constexpr float largest_body_m = 400;  // past the table's radii, a hill near the eye can still hide it
constexpr int most_deeper_steps = 10;
constexpr int tile_bits = 2;
constexpr std::int16_t bottomless = -16'000;  // beyond the map's edge
constexpr int block = 32;                     // heights in one pass of a loop that compilers vectorise

// How far above a ball's centre the ground must be, at a vertex this many cells away.
struct Cover {
  int column;
  int row;
  std::int16_t height;
};

// The ground is flat between vertices and a ball is not, so asking only at the vertices would miss where the
// ball bulges through. Over each cell the ball is therefore replaced by a plane that touches it, and so is
// nowhere below it. Ground that clears that plane at a cell's corners clears the ball all over the cell.
std::vector<Cover> cover_for(float radius_m, float cell_m) {
  constexpr float steepest_touch = 0.85f;  // of the radius; nearer the rim the plane would stand on end
  std::map<std::pair<int, int>, float> heights_m;
  const int reach = static_cast<int>(std::ceil(radius_m / cell_m));
  for (int row = -reach; row < reach; ++row) {
    for (int column = -reach; column < reach; ++column) {
      const glm::vec2 corner = glm::vec2(column, row) * cell_m;
      if (glm::length(glm::clamp(glm::vec2(0), corner, corner + cell_m)) >= radius_m) continue;
      glm::vec2 touch = corner + cell_m / 2;
      touch *= std::min(steepest_touch * radius_m / glm::length(touch), 1.0f);
      const float touch_height_m = std::sqrt(radius_m * radius_m - glm::dot(touch, touch));
      for (const glm::ivec2 offset :
           {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(1, 1)}) {
        const glm::ivec2 vertex = glm::ivec2(column, row) + offset;
        const float plane_m =
            (radius_m * radius_m - glm::dot(touch, glm::vec2(vertex) * cell_m)) / touch_height_m;
        float& height_m = heights_m.try_emplace({vertex.y, vertex.x}, plane_m).first->second;
        height_m = std::max(height_m, plane_m);
      }
    }
  }
  std::vector<Cover> cover;
  for (const auto& [vertex, height_m] : heights_m) {
    const float steps = std::ceil(std::max(height_m, -radius_m) / Terrain::height_step_m);
    cover.push_back({vertex.second, vertex.first, static_cast<std::int16_t>(steps)});
  }
  return cover;
}

// The heights with a border, so that a ball at the map's edge needs no care.
struct PaddedHeights {
  explicit PaddedHeights(const Terrain& terrain)
      : border(static_cast<int>(std::ceil(Hills::radii_m.back() / terrain.cell_m()))),
        width(terrain.cells() + 2 * border + block),
        heights(width * width, bottomless) {
    const int side = terrain.cells() + 1;
    for (int row = 0; row < side; ++row)
      std::ranges::copy(terrain.heights().subspan(row * side, side),
                        &heights[(row + border) * width + border]);
  }

  std::array<std::int16_t, block> burial_heights(std::span<const Cover> cover, int column, int row) const {
    std::array<std::int16_t, block> lowest;
    lowest.fill(INT16_MAX);
    for (const Cover& needed : cover) {
      const std::int16_t* ground =
          &heights[(row + border + needed.row) * width + column + border + needed.column];
#pragma GCC unroll 4
      for (int i = 0; i < block; ++i)
        lowest[i] = std::min(lowest[i], static_cast<std::int16_t>(ground[i] - needed.height));
    }
    return lowest;
  }

  int border;
  int width;
  std::vector<std::int16_t> heights;
};

// For each tile, the highest of it and its neighbours.
std::vector<float> widened_m(std::span<const std::int32_t> tops, int side) {
  std::vector<float> wide_m;
  wide_m.reserve(tops.size());
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      std::int32_t top = bottomless;
      for (int y = std::max(row - 1, 0); y <= std::min(row + 1, side - 1); ++y) {
        for (int x = std::max(column - 1, 0); x <= std::min(column + 1, side - 1); ++x)
          top = std::max(top, tops[y * side + x]);
      }
      wide_m.push_back(static_cast<float>(top) * Terrain::height_step_m);
    }
  }
  return wide_m;
}

// The first of the table's radii that is not smaller, for each even number of metres.
constexpr auto level_by_radius = [] {
  std::array<std::uint8_t, static_cast<int>(Hills::radii_m.back()) / 2> levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    while (Hills::radii_m[levels[i]] < static_cast<float>(2 * (i + 1))) ++levels[i];
  }
  return levels;
}();

}  // namespace

// Waiting for this table is most of a walk's time. So each cache line holds a patch of 8 by 4 vertices, which
// serves several steps in any direction.
std::size_t Hills::burial_index(std::size_t level, int column, int row) const {
  const std::size_t patch = (level * ((side_ >> 2) + 1) + (row >> 2)) * ((side_ >> 3) + 1) + (column >> 3);
  return patch * 32 + (row & 3) * 8 + (column & 7);
}

Hills::Hills(const Terrain& terrain)
    : side_(terrain.cells() + 1),
      cell_m_(terrain.cell_m()),
      cells_per_m_(1 / cell_m_),
      tile_side_((side_ >> tile_bits) + 1),
      tile_tops_(tile_side_ * tile_side_, bottomless) {
  burials_.reserve(burial_index(radii_m.size(), 0, 0));
  prefer_huge_pages(burials_.data(), burials_.capacity() * sizeof(std::int16_t));
  burials_.resize(burials_.capacity());

  const PaddedHeights ground(terrain);
  std::array<std::vector<Cover>, radii_m.size()> covers;
  std::ranges::transform(radii_m, covers.begin(),
                         [&](float radius_m) { return cover_for(radius_m, cell_m_); });
  const auto smallest = static_cast<std::int16_t>(radii_m[0] / Terrain::height_step_m);
  for (int row = 0; row < side_; ++row) {
    for (int first = 0; first < side_; first += block) {
      const int count = std::min(block, side_ - first);
      for (std::size_t level = 0; level < radii_m.size(); ++level) {
        const auto heights = ground.burial_heights(covers[level], first, row);
        for (int i = 0; i < count; ++i) burials_[burial_index(level, first + i, row)] = heights[i];
      }
      for (int i = 0; i < count; ++i) {
        std::int32_t& top = tile_tops_[(row >> tile_bits) * tile_side_ + ((first + i) >> tile_bits)];
        top = std::max(top, burials_[burial_index(0, first + i, row)] + smallest);
      }
    }
  }
  wide_tops_m_ = widened_m(tile_tops_, tile_side_);
  highest_top_m_ = static_cast<float>(std::ranges::max(tile_tops_)) * Terrain::height_step_m;
}

// The line in equal steps over the ground. Places are in cells, and heights and radii in metres.
struct Hills::Walk {
  glm::vec2 start;
  glm::vec2 stride;
  float height_m, height_per_step_m;
  float radius_m, radius_per_step_m;
  float steps;
  TableLine tops;  // the same line's upper edge, over the tiles' tops
};

// The table has balls only over vertices. This is the line's point that is abreast of one.
struct Hills::Abreast {
  glm::ivec2 vertex;
  float aside_m;  // between the two
  float height_m;
  float radius_m;
  bool fits;  // it is between the line's ends, and the table has a ball that could hold its own

  std::size_t least_level() const { return level_by_radius[static_cast<int>((radius_m + aside_m) / 2)]; }
};

// A buried ball, and how much room the line's ball has inside it. If that is positive, the line is blocked.
struct Hills::Burial {
  Ball ball;
  float room_m;
};

[[gnu::always_inline]] inline Hills::Abreast Hills::abreast(const Walk& walk, int step) const {
  auto along = static_cast<float>(step);
  const glm::vec2 point = walk.start + walk.stride * along;
  const glm::ivec2 vertex(point + 0.5f);
  const glm::vec2 offset = glm::vec2(vertex) - point;
  const float steps_per_cell = cell_m_ * (1 / step_m);
  along += glm::dot(offset, walk.stride) * (steps_per_cell * steps_per_cell);
  const float aside_m =
      std::abs(offset.x * walk.stride.y - offset.y * walk.stride.x) * (cell_m_ * steps_per_cell);
  const float radius_m = walk.radius_m + walk.radius_per_step_m * along;
  return {vertex, aside_m, walk.height_m + walk.height_per_step_m * along, radius_m,
          along >= 0 && along <= walk.steps && radius_m + aside_m < radii_m.back()};
}

// The ground never overhangs, so a ball that is lower than the table's is buried too.
[[gnu::always_inline]] inline Hills::Burial Hills::burial(const Abreast& point, std::size_t level) const {
  const float highest_m = static_cast<float>(burials_[burial_index(level, point.vertex.x, point.vertex.y)]) *
                          Terrain::height_step_m;
  const glm::vec2 over = glm::vec2(point.vertex) * cell_m_ - world_edge_m;
  const Ball ball{{over.x, std::min(point.height_m, highest_m), over.y}, radii_m[level]};
  return {ball, ball.radius_m - point.radius_m -
                    glm::length(glm::vec2(point.aside_m, point.height_m - ball.centre.y))};
}

// The first buried step is at the hill's edge, and would not be in the way for long. This goes on to where
// the line is deepest, and tries larger balls there.
Ball Hills::roomiest_ball(const Walk& walk, int step, const Burial& found) const {
  const int last = std::min(static_cast<int>(walk.steps), step + most_deeper_steps);
  Burial best = found;
  int deepest = step;
  for (int most = walk.tops.depth(step); ++step <= last;) {
    const int depth = walk.tops.depth(step);
    deepest = depth > most ? step : deepest;
    most = std::max(most, depth);
  }
  const Abreast point = abreast(walk, deepest);
  if (!point.fits) return best.ball;
  for (std::size_t level = radii_m.size(); level > point.least_level();
       level -= std::min<std::size_t>(level, 2)) {
    const Burial other = burial(point, level - 1);
    if (other.room_m > best.room_m) best = other;
  }
  return best.ball;
}

[[gnu::flatten]] FOGLINE_WIDE bool Hills::walk_line(const Ball& eye, const Ball& body, Ball& solid) const {
  const glm::vec2 from(eye.centre.x, eye.centre.z);
  const glm::vec2 to(body.centre.x, body.centre.z);
  const float steps = glm::distance(from, to) * (1 / step_m);
  const bool above_all =
      std::min(eye.centre.y + eye.radius_m, body.centre.y + body.radius_m) > highest_top_m_;
  const float furthest_m = std::max({std::abs(from.x), std::abs(from.y), std::abs(to.x), std::abs(to.y)});
  const bool off_the_table = body.radius_m > largest_body_m || furthest_m > world_edge_m;
  if (steps < 1 || above_all || off_the_table) return false;

  const float per_step = 1 / steps;
  Walk walk{(from + world_edge_m) * cells_per_m_,
            (to - from) * (per_step * cells_per_m_),
            eye.centre.y,
            (body.centre.y - eye.centre.y) * per_step,
            eye.radius_m,
            (body.radius_m - eye.radius_m) * per_step,
            steps};
  const auto fixed = [](glm::vec2 cells, float top_m) {
    constexpr float one = 1 << TableLine::fraction_bits;
    return glm::ivec3(glm::vec3(cells * (one / (1 << tile_bits)), top_m * (one / Terrain::height_step_m)));
  };
  walk.tops = {tile_tops_.data(), tile_side_, fixed(walk.start + 0.5f, walk.height_m + walk.radius_m),
               fixed(walk.stride, walk.height_per_step_m + walk.radius_per_step_m)};

  const int last = static_cast<int>(steps);
  for (int first = 1; first <= last; first += TableLine::most_steps) {
    for (std::uint64_t low = low_steps(walk.tops, first, last); low != 0; low &= low - 1) {
      const int step = first + std::countr_zero(low);
      const Abreast point = abreast(walk, step);
      if (!point.fits) continue;
      if (const Burial found = burial(point, point.least_level()); found.room_m > 0) {
        solid = roomiest_ball(walk, step, found);
        return true;
      }
    }
  }
  return false;
}

// A virtual function cannot be built twice.
bool Hills::hides(const Ball& eye, const Ball& body, Ball& solid) const {
  return walk_line(eye, body, solid);
}

// Most lines are high over all the ground, which a few long strides can show.
unsigned Hills::may_hide(const Ball& eye, std::span<const Ball, batch> bodies) const {
  constexpr float tiles_per_cell = 1.0f / (1 << tile_bits);
  return low_lines({wide_tops_m_.data(), tile_side_, cells_per_m_ * tiles_per_cell,
                    (world_edge_m * cells_per_m_ + 0.5f) * tiles_per_cell},
                   eye, bodies);
}

}  // namespace fogline
