#include "client/render/terrain_pass.hpp"

#include "client/render/chunks.hpp"
#include "client/render/lamps.hpp"

namespace fogline {
namespace {

constexpr int chunk_corners = chunk_cells * chunk_cells * 6;

// One grid serves every chunk. Its first quarter comes first, so that it can be drawn alone.
Mesh chunk_mesh() {
  constexpr std::uint32_t side = chunk_cells + 1;
  constexpr std::uint32_t half = chunk_cells / 2;
  std::vector<glm::vec2> vertices;
  vertices.reserve(side * side);
  for (std::uint32_t i = 0; i < side * side; ++i) vertices.emplace_back(i % side, i / side);
  std::vector<std::uint32_t> indices;
  for (const std::uint32_t quarter : {0U, half, half * side, half * side + half}) {
    for (std::uint32_t cell = 0; cell < half * half; ++cell) {
      const std::uint32_t i = quarter + cell / half * side + cell % half;
      indices.insert(indices.end(), {i, i + side, i + side + 1, i, i + side + 1, i + 1});
    }
  }
  Mesh mesh({2});
  mesh.set_vertices(vertices);
  mesh.set_indices(indices);
  return mesh;
}

}  // namespace

TerrainPass::TerrainPass(std::string& errors) : program_("terrain.glsl", errors), mesh_(chunk_mesh()) {}

int TerrainPass::draw(const Frame& frame, const Ground& ground, std::span<const Lamp> lamps) {
  const vec3 eye = frame.camera.position;
  int triangles = 0;
  for (const Chunk& chunk : choose_chunks(ground, frame)) {
    const GLuint program =
        program_.use({frame.fog_before(chunk.box), lamps_reaching(lamps, chunk.box - frame.pilot),
                      chunk.box.distance_to(eye) < frame.fine_grain_m,
                      chunk.box.distance_to(frame.pilot) >= frame.grain_m});
    glUniform3i(glGetUniformLocation(program, "chunk"), chunk.corner.x, chunk.corner.y, 1 << chunk.level);
    glUniform3f(glGetUniformLocation(program, "slide_m"), chunk.slide_from_m, chunk.slide_to_m,
                ground.field.cell_m());
    triangles += mesh_.draw_part(0, chunk.quarter ? chunk_corners / 4 : chunk_corners);
  }
  return triangles;
}

}  // namespace fogline
