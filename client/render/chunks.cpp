#include "client/render/chunks.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr float chunk_diagonal_cells = 1.45f * chunk_cells;
constexpr float least_reach_cells = 1.5f * chunk_diagonal_cells;
// Where fog leaves less of the ground than this, a coarser level cannot be told from the finest.
constexpr float faint_factor = 0.1f;

class Chooser {
 public:
  Chooser(const Ground& ground, const Frame& frame, std::vector<Chunk>& chunks)
      : ground_(ground), frame_(frame), chunks_(chunks) {
    const float cell_m = ground.field.cell_m();
    const float reach_cells =
        std::clamp(frame.distance_at(faint_factor) / cell_m, least_reach_cells, frame.detail.terrain_cells);
    finest_reach_m_ = reach_cells * cell_m;
    // A finer chunk overhangs its reach by up to its diagonal, and the level beside it must be still there.
    slide_from_ = std::max(0.5f + 0.5f * chunk_diagonal_cells / reach_cells, 0.65f);
  }

  void visit(int level, glm::ivec2 index) {
    const Box box = chunk_box(ground_, level, index);
    if (box.most.y < 0 || !frame_.shows(box)) return;
    const vec3 eye = frame_.camera.position;
    const float distance_m = box.distance_to({eye.x, box.most.y, eye.z});
    if (level > 0 && distance_m < reach_m(level - 1)) {
      for (int child = 0; child < 4; ++child) visit(level - 1, index * 2 + glm::ivec2(child % 2, child / 2));
      return;
    }
    // Out of its own level's reach, it is drawn as a quarter of its parent.
    const bool quarter = distance_m >= reach_m(level);
    const int drawn = quarter ? level + 1 : level;
    chunks_.push_back({box, index * (chunk_cells << level), drawn, quarter, slide_from_ * reach_m(drawn),
                       0.99f * reach_m(drawn)});
  }

 private:
  float reach_m(int level) const { return finest_reach_m_ * static_cast<float>(1 << level); }

  const Ground& ground_;
  const Frame& frame_;
  std::vector<Chunk>& chunks_;
  float finest_reach_m_;
  float slide_from_;
};

}  // namespace

std::vector<Chunk> choose_chunks(const Ground& ground, const Frame& frame) {
  std::vector<Chunk> chunks;
  Chooser(ground, frame, chunks).visit(static_cast<int>(ground.chunk_heights.size()) - 1, {0, 0});
  std::ranges::sort(chunks, {},
                    [&](const Chunk& chunk) { return chunk.box.distance_to(frame.camera.position); });
  return chunks;
}

Box chunk_box(const Ground& ground, int level, glm::ivec2 index) {
  const int cells = chunk_cells << level;
  const HeightField& field = ground.field;
  const glm::vec2 heights = ground.chunk_heights[level][index.y * (field.cells / cells) + index.x];
  return {{field.position_m(index.x * cells), heights.x, field.position_m(index.y * cells)},
          {field.position_m((index.x + 1) * cells), heights.y, field.position_m((index.y + 1) * cells)}};
}

}  // namespace fogline
