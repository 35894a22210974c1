#include "client/render/terrain_pass.hpp"

#include <chrono>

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

std::shared_ptr<const Ground> TerrainPass::prepare(const Frame& frame) {
  const Scene& scene = frame.scene;
  const auto collect = [&] {
    if (!baking_.valid()) return;
    if (frame.options.wait_for_terrain ||
        baking_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      upload(baking_.get());
    }
  };
  // A bake cannot be abandoned, so a map that changes twice in a row waits its turn.
  collect();
  if (scene.terrain != source_ && !baking_.valid()) {
    source_ = scene.terrain;
    ground_.reset();
    if (source_) {
      baking_ = std::async(std::launch::async,
                           [terrain = source_, map = scene.map] { return bake_ground(terrain, map); });
    }
    collect();
  }
  if (!ground_ || scene.terrain != source_) return nullptr;

  bind_texture(Sampler::height_map, heights_);
  bind_mipmapped(Sampler::shape_map, shape_, frame.detail.blend_mipmaps);
  bind_mipmapped(Sampler::cover_map, cover_[light_sector(frame.daylight.to_light).index],
                 frame.detail.blend_mipmaps);
  return ground_;
}

void TerrainPass::upload(Ground ground) {
  const int side = ground.field.side();
  bind_texture(Sampler::height_map, heights_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, side, side, 0, GL_RED, GL_FLOAT, ground.field.heights.data());
  shape_ = make_texture(std::exchange(ground.shape, {}), GL_CLAMP_TO_EDGE);
  for (int sector = 0; sector < light_sectors; ++sector) {
    cover_[sector] = make_texture(std::exchange(ground.cover[sector], {}), GL_CLAMP_TO_EDGE);
  }
  ground_ = std::make_shared<const Ground>(std::move(ground));
}

int TerrainPass::draw(const Frame& frame, std::span<const Lamp> lamps) {
  const vec3 eye = frame.camera.position;
  int triangles = 0;
  for (const Chunk& chunk : choose_chunks(*ground_, frame)) {
    const GLuint program =
        program_.use({frame.fog_before(chunk.box.bounds()), lamps_reaching(lamps, chunk.box - frame.pilot),
                      chunk.box.distance_to(eye) < frame.fine_grain_m});
    glUniform3i(glGetUniformLocation(program, "chunk"), chunk.corner.x, chunk.corner.y, 1 << chunk.level);
    glUniform3f(glGetUniformLocation(program, "slide_m"), chunk.slide_from_m, chunk.slide_to_m,
                ground_->field.cell_m());
    triangles += mesh_.draw_part(0, chunk.quarter ? chunk_corners / 4 : chunk_corners);
  }
  return triangles;
}

}  // namespace fogline
