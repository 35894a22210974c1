#include "client/render/props_pass.hpp"

#include <cmath>
#include <numbers>

#include "client/render/chunks.hpp"
#include "client/render/lamps.hpp"
#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr int sides = 5;
constexpr int sites_across = 22;  // places for a prop along a chunk
constexpr float tallest_m = 24;
constexpr float faintest_prop_factor = 0.07f;  // props are not drawn where fog leaves less of them
constexpr std::size_t most_chunks = 1'500;

// A ring of a shape turned about the vertical, as radius and height for a prop of height 1. Every ring of a
// fine shape also has a place on the coarse one, to which it moves with distance.
struct Ring {
  glm::vec2 fine;
  glm::vec2 coarse;
  float shade;  // under 0 for bark
};

struct Vertex {
  glm::vec2 outward;
  Ring ring;
};

using Part = std::vector<Ring>;

void add_part(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices, const Part& part) {
  std::uint32_t below = 0;
  for (std::size_t ring = 0; ring < part.size(); ++ring) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    const bool point = part[ring].fine.x == 0;
    for (int side = 0; side < (point ? 1 : sides); ++side) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
      vertices.push_back({point ? glm::vec2() : glm::vec2(std::cos(angle), std::sin(angle)), part[ring]});
    }
    for (std::uint32_t side = 0; ring > 0 && side < sides; ++side) {
      const std::uint32_t next = (side + 1) % sides;
      const bool point_below = part[ring - 1].fine.x == 0;
      if (!point_below)
        indices.insert(indices.end(), {below + side, first + (point ? 0 : side), below + next});
      if (!point)
        indices.insert(indices.end(), {below + (point_below ? 0 : next), first + side, first + next});
    }
    below = first;
  }
}

Mesh turned(std::initializer_list<Part> parts) {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  for (const Part& part : parts) add_part(vertices, indices, part);
  Mesh mesh({2, 4, 1}, {4, 4, 4, 1});
  mesh.set_vertices(vertices);
  mesh.set_indices(indices);
  return mesh;
}

std::array<Mesh, 4> prop_meshes() {
  const Part trunk{{{0.05f, -0.2f}, {0, -0.2f}, -1}, {{0, 0.6f}, {0, 0.6f}, -1}};
  const Ring skirt{{0.3f, 0.12f}, {0.28f, 0}, 0.5f};
  const Ring tip{{0, 1}, {0, 1}, 1.5f};
  const Ring fork{{0, 0.22f}, {0, 0.05f}, 0.4f};
  const Ring belt{{0.4f, 0.42f}, {0.47f, 0.62f}, 0.8f};
  const Ring crown{{0, 0.97f}, {0, 0.93f}, 1.5f};
  return {turned({{skirt, tip}}),
          turned({trunk,
                  {skirt, {{0, 0.66f}, {0, 1}, 1.35f}},
                  {{{0.23f, 0.38f}, {0.17f, 0.38f}, 0.65f}, {{0, 0.84f}, {0, 1}, 1.45f}},
                  {{{0.15f, 0.64f}, {0.1f, 0.64f}, 0.9f}, tip}}),
          turned({{fork, belt, crown}}),
          turned({trunk, {fork, belt, {{0.35f, 0.8f}, {0.2f, 0.8f}, 1.2f}, crown}})};
}

// A prop dissolves as it nears the camera, or the line from there to the craft.
float opacity_of(const Frame& frame, vec3 foot, float height_m) {
  constexpr float widest = 0.47f;  // of any crown, as a share of its height
  const auto gap_m = [&](vec3 point) {
    const vec3 offset = point - foot;
    return std::max(std::hypot(offset.x, offset.z) - widest * height_m, offset.y - height_m);
  };
  const vec3 eye = frame.camera.position;
  return std::min({smooth_step(2, 12, gap_m(eye)), smooth_step(0, 6, gap_m(mix(eye, frame.pilot, 0.5f))),
                   smooth_step(-2, 3, gap_m(frame.pilot))});
}

}  // namespace

PropsPass::PropsPass(std::string& errors) : program_("props.glsl", errors), meshes_(prop_meshes()) {}

std::vector<PropsPass::Prop> PropsPass::scatter(const Ground& ground, glm::ivec2 chunk) {
  const HeightField& field = ground.field;
  const Map& map = ground.map;
  Random random(map.seed, chunk.y * field.cells + chunk.x);
  std::vector<Prop> props;
  for (int site = 0; site < sites_across * sites_across; ++site) {
    const glm::vec2 jitter{random.between(0.05f, 0.95f), random.between(0.05f, 0.95f)};
    const glm::vec2 within =
        (glm::vec2(site % sites_across, site / sites_across) + jitter) / float{sites_across};
    const glm::vec2 at = (glm::vec2(chunk) + within) * float{chunk_cells};
    const glm::ivec2 cell = glm::min(glm::ivec2(at + 0.5f), field.cells - 1);
    const float forest = ground.forest[cell.y * field.cells + cell.x];
    const float luck = random.unit();
    const bool tree = luck < 0.85f * smooth_step(0.4f, 0.6f, forest) + 0.06f * forest;
    if (!tree && luck < 0.92f) continue;

    const glm::vec2 place = at * field.cell_m() - world_edge_m;
    const vec3 foot{place.x, ground.terrain->height(place.x, place.y), place.y};
    const float shade = random.between(0.7f, 1.35f);
    if (foot.y < 2) continue;
    if (tree) {
      const bool round = random.chance(map.broadleaf * (1.5f - foot.y / std::max(map.tree_line_m, 1.0f)));
      const vec3 leaves = glm::mix(map.leaves, map.grass, random.between(0, 0.25f) + (round ? 0.15f : 0));
      props.push_back(
          {foot, random.between(0.5f, 1) * tallest_m * (round ? 0.72f : 1), leaves * leaves * shade, round});
    } else if (std::abs(ground.terrain->height(foot.x + 4, foot.z + 4) - foot.y) < 2.5f) {
      // A boulder or a bush is a round tree, sunk to its crown.
      const float size_m = 3.5f + 7 * random.unit() * random.unit();
      const bool bush = foot.y < map.snow_line_m - 250 && random.chance(0.6f);
      const vec3 color = bush ? glm::mix(map.leaves, map.grass, 0.25f) : map.rock;
      props.push_back({foot - vec3(0, 0.45f * size_m, 0), size_m, color * color * shade, true});
    }
  }
  return props;
}

void PropsPass::gather(const Frame& frame, glm::ivec2 chunk, Reach reach, std::span<const Lamp> lamps) {
  const vec3 eye = frame.camera.position;
  Box box = chunk_box(*ground_, 0, chunk);
  if (box.most.y < 0) return;
  box = {box.least - tallest_m / 2, box.most + tallest_m};
  if (box.distance_to(eye) > reach.all_m || !frame.shows(box)) return;

  const auto [entry, added] = chunks_.try_emplace(chunk.y * ground_->field.cells + chunk.x);
  if (added) entry->second = scatter(*ground_, chunk);
  const std::vector<Lamp> near = lamps_reaching(lamps, box - frame.pilot);
  for (const Prop& prop : entry->second) {
    const float distance_m = glm::distance(prop.foot, eye);
    // Props grow out of the ground as they come within reach, and the small ones later.
    const float own_reach_m = reach.all_m * std::min(0.3f + prop.height_m / tallest_m, 1.0f);
    const Ball bounds{prop.foot + vec3(0, prop.height_m / 2, 0), 0.75f * prop.height_m};
    if (distance_m >= own_reach_m || !frame.on_screen(bounds)) continue;
    const float opacity = distance_m < 3 * tallest_m ? opacity_of(frame, prop.foot, prop.height_m) : 1;
    if (opacity == 0) continue;
    const float fineness = smooth_step(reach.fine_m, 0.7f * reach.fine_m, distance_m);
    instances_[(prop.round ? 2 : 0) + (fineness > 0 ? 1 : 0)].push_back(
        {prop.foot - eye, prop.height_m * smooth_step(own_reach_m, 0.7f * own_reach_m, distance_m),
         prop.color, fineness, lamplight_on(near, {bounds.centre - frame.pilot, bounds.radius_m}),
         prop.height_m * 10, opacity});
  }
}

int PropsPass::draw(const Frame& frame, const std::shared_ptr<const Ground>& ground,
                    std::span<const Lamp> lamps) {
  const vec3 eye = frame.camera.position;
  const float fog_reach_m = 1.12f * frame.distance_at(faintest_prop_factor) + glm::distance(eye, frame.pilot);
  const Reach reach{std::min(frame.detail.props_m, fog_reach_m),
                    std::min(frame.detail.fine_props_m, fog_reach_m)};
  if (ground != ground_) chunks_.clear();
  ground_ = ground;

  const float chunk_m = ground->field.cell_m() * chunk_cells;
  const auto chunk_at = [&](float offset_m) {
    const glm::ivec2 chunk((glm::vec2(eye.x, eye.z) + offset_m + world_edge_m) / chunk_m);
    return glm::clamp(chunk, 0, ground->field.cells / chunk_cells - 1);
  };
  const glm::ivec2 first = chunk_at(-reach.all_m);
  const glm::ivec2 last = chunk_at(reach.all_m);
  if (chunks_.size() > most_chunks) {
    std::erase_if(chunks_, [&](const auto& entry) {
      const glm::ivec2 chunk{entry.first % ground->field.cells, entry.first / ground->field.cells};
      return glm::clamp(chunk, first, last) != chunk;
    });
  }
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) gather(frame, {x, z}, reach, lamps);
  }

  program_.use({frame.fog_before(Ball{eye, reach.all_m + tallest_m})});
  int triangles = 0;
  for (const int shape : {1, 3, 0, 2}) {
    triangles += meshes_[shape].draw_instances(instances_[shape]);
    instances_[shape].clear();
  }
  return triangles;
}

}  // namespace fogline
