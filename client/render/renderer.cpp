#include "client/render/renderer.hpp"

#include "client/render/backdrop_pass.hpp"
#include "client/render/beams.hpp"
#include "client/render/effects_pass.hpp"
#include "client/render/entity_pass.hpp"
#include "client/render/ground_loader.hpp"
#include "client/render/lamps.hpp"
#include "client/render/mist_pass.hpp"
#include "client/render/patterns.hpp"
#include "client/render/props_pass.hpp"
#include "client/render/rehearsal.hpp"
#include "client/render/target.hpp"
#include "client/render/terrain_pass.hpp"

namespace fogline {
namespace {

void reset_state() {
  for (const GLenum unused : {GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_SCISSOR_TEST, GL_STENCIL_TEST})
    glDisable(unused);
  glBlendEquation(GL_FUNC_ADD);
}

// Whatever is not drawn, because it is past the range of view, is left exactly the fog's colour.
void clear_to(vec3 fog_color) {
  glDisable(GL_BLEND);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glClearColor(fog_color.r, fog_color.g, fog_color.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

std::vector<Sighted> craft_in(const Frame& frame) {
  std::vector<Sighted> craft = frame.sighted(Drawn::craft);
  if (frame.options.own_craft && frame.scene.alive) craft.insert(craft.begin(), {&frame.scene.own, 0});
  return craft;
}

}  // namespace

struct Renderer::Passes {
  DrawStats draw(const Frame& frame, const LoadedGround* loaded);
  void rehearse(const DrawOptions& options);
  Result<> check() const;

  std::optional<std::pair<Quality, bool>> rehearsed;  // and whether for a scaled picture
  std::vector<Scene> unrehearsed;
  std::string device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  std::string errors;
  Target target;
  GroundLoader loader;
  Buffer frame_block;
  Texture grain = make_texture(bake_grain(), GL_REPEAT);
  Texture noise = make_texture(bake_noise(), GL_REPEAT);
  MistPass mist{errors};
  TerrainPass terrain{errors};
  PropsPass props{errors};
  BackdropPass backdrop{errors};
  EntityPass entities{errors};
  EffectsPass effects{errors};
};

Result<Renderer> Renderer::create(GlLoader loader) {
  const auto load = [](void* user, const char* name) {
    return reinterpret_cast<GLADapiproc>((*static_cast<GlLoader*>(user))(name));
  };
  if (gladLoadGLUserPtr(load, static_cast<void*>(&loader)) < GLAD_MAKE_VERSION(3, 3)) {
    return fail("OpenGL 3.3 is needed, and this driver does not have it");
  }
  auto passes = std::make_unique<Passes>();
  return passes->check().map([&] { return Renderer(std::move(passes)); });
}

Result<> Renderer::Passes::check() const {
  if (!errors.empty()) return fail("the graphics driver refused a shader:{}", errors);
  if (!target.usable())
    return fail("the graphics driver refused a framebuffer; try a smaller window, or 'set quality low'");
  return {};
}

Renderer::Renderer(std::unique_ptr<Passes> passes) : passes_(std::move(passes)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

const std::string& Renderer::device() const {
  return passes_->device;
}

Result<DrawStats> Renderer::draw(const Scene& scene, const Camera& camera, const DrawOptions& options) {
  if (options.size.x <= 0 || options.size.y <= 0) return DrawStats{};
  passes_->rehearse(options);
  DrawOptions scaled = options;
  scaled.size = glm::max(glm::ivec2(glm::round(glm::vec2(options.size) * options.scale.value_or(1))), 1);
  const DrawStats stats =
      passes_->draw(Frame(scene, camera, scaled), passes_->loader.ground_of(scene, options.wait_for_terrain));
  passes_->target.finish(options.size);
  return passes_->check().map([&] { return stats; });
}

// The first rehearsal is done at once. One after a change of options takes a scene a frame, since a client
// that stalls for too long is dropped.
void Renderer::Passes::rehearse(const DrawOptions& options) {
  const std::pair wanted(options.quality, options.scale.has_value());
  const auto before = std::exchange(rehearsed, wanted);
  if (before != wanted) unrehearsed = rehearsal_scenes();
  if (unrehearsed.empty()) return;

  const DrawOptions tiny{.size = {12, 12}, .quality = options.quality, .scale = options.scale};
  const LoadedGround meadow(bake_ground(unrehearsed[0].terrain, unrehearsed[0].map));
  for (std::size_t left = before ? 1 : unrehearsed.size(); left > 0; --left) {
    const Scene& stage = unrehearsed.back();
    draw(Frame(stage, {.position = stage.own.position, .fov_deg = 120}, tiny), &meadow);
    unrehearsed.pop_back();
  }
  if (options.scale) target.finish(2 * tiny.size);
  target.finish(tiny.size);
}

DrawStats Renderer::Passes::draw(const Frame& frame, const LoadedGround* loaded) {
  std::vector<Lamp> lamps = choose_lamps(frame);
  const std::vector<Sighted> craft = craft_in(frame);

  frame.upload(frame_block);
  bind_mipmapped(Sampler::grain_map, grain, frame.detail.blend_mipmaps);
  bind_mipmapped(Sampler::noise_map, noise, frame.detail.blend_mipmaps);
  reset_state();
  if (frame.is_shaded()) mist.draw(frame, loaded != nullptr ? loaded->ground() : nullptr, lamps);
  // After the mist, where its glow would pass for somebody's lamp.
  if (const auto pool = beam_pool(frame)) lamps.insert(lamps.begin(), *pool);
  target.begin(frame.options.size, frame.detail.samples, frame.options.scale.has_value());
  clear_to(frame.scene.fog_color);

  // Solid things go from near to far, so that hidden pixels are not shaded. But in a shaded fog the faintest
  // craft are translucent, so they come after the landscape.
  int of_entities = frame.is_shaded() ? 0 : entities.draw_craft(frame, craft, lamps, false);
  int triangles = 0;
  if (loaded != nullptr) {
    loaded->bind(frame);
    glEnable(GL_CULL_FACE);
    triangles += props.draw(frame, loaded->ground(), lamps);
    triangles += terrain.draw(frame, *loaded->ground(), lamps);
    glDisable(GL_CULL_FACE);
    triangles += backdrop.draw_sea(frame, lamps);
  }
  triangles += backdrop.draw_sky(frame);

  glEnable(GL_BLEND);
  if (frame.is_shaded()) of_entities += entities.draw_craft(frame, craft, lamps, false);
  of_entities += entities.draw_markers(frame);
  of_entities += entities.draw_craft(frame, craft, lamps, true);
  glDepthMask(GL_FALSE);
  of_entities += effects.draw(frame);

  glDepthMask(GL_TRUE);
  glActiveTexture(GL_TEXTURE0);
  return {triangles + of_entities, of_entities, loaded != nullptr || !frame.scene.terrain};
}

}  // namespace fogline
