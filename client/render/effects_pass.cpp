#include "client/render/effects_pass.hpp"

#include <ranges>

#include "client/render/painters.hpp"

namespace fogline {
namespace {

using Painter = void (*)(const Subject&);

// Null for what is drawn elsewhere. There is no default, so that the compiler asks about a new way of
// drawing.
Painter painter_of(Drawn drawn) {
  switch (drawn) {
    case Drawn::glow:
      return paint_light;
    case Drawn::flag:
      return paint_flag;
    case Drawn::flash:
      return paint_flash;
    case Drawn::exhaust:
      return paint_exhaust;
    case Drawn::glint:
      return paint_glint;
    case Drawn::streak:
      return paint_shot;
    case Drawn::missile:
      return paint_missile;
    case Drawn::blast:
      return paint_blast;
    case Drawn::bubble:
      return paint_shield;
    case Drawn::fumes:
      return paint_fumes;
    case Drawn::craft:
    case Drawn::ball:
    case Drawn::as_fog:
    case Drawn::on_hud:
      break;
  }
  return nullptr;
}

std::vector<Sighted> effects_in(const Frame& frame) {
  std::vector<Sighted> effects;
  for (const SceneEntity& entity : frame.entities()) {
    if (painter_of(drawn_as(entity)) == nullptr) continue;
    const float distance_m = glm::distance(entity.position, frame.camera.position);
    // A glow shows past the range, and has a size of its own.
    if (traits(entity.look.kind).glows ||
        frame.shows(Ball{entity.position, entity.look.radius_m * frame.camera.magnification(distance_m)}))
      effects.push_back({&entity, distance_m});
  }
  sort_by_distance(effects);
  return effects;
}

}  // namespace

EffectsPass::EffectsPass(std::string& errors) : program_("effects.glsl", errors) {}

void EffectsPass::index_quads(std::size_t quads) {
  if (quads <= indexed_quads_) return;
  indexed_quads_ = 2 * quads;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t first = 0; first < 4 * indexed_quads_; first += 4)
    indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  mesh_.set_indices(indices);
}

int EffectsPass::draw(const Frame& frame) {
  Sprites sprites(frame);
  const Carriers carriers(frame);
  trails_.lay(frame, carriers);
  trails_.add_to(sprites, frame);
  for (const Carrier& carrier : carriers.all()) paint_engines(frame, carrier, sprites);
  const std::vector<Sighted> effects = effects_in(frame);
  for (const auto [entity, distance_m] : std::views::reverse(effects))
    painter_of(drawn_as(*entity))({frame, carriers, sprites, *entity, distance_m});

  const std::size_t quads = sprites.vertices().size() / 4;
  if (quads == 0) return 0;
  index_quads(quads);
  mesh_.set_vertices(sprites.vertices());
  bind_texture(Sampler::brush_map, brushes_, GL_TEXTURE_2D_ARRAY);
  program_.use({.fog = {.shaded = frame.is_shaded()}});
  return mesh_.draw_part(0, static_cast<int>(6 * quads));
}

}  // namespace fogline
