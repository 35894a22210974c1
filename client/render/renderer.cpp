#include "client/render/renderer.hpp"

#include "client/render/backdrop_pass.hpp"
#include "client/render/effects_pass.hpp"
#include "client/render/entity_pass.hpp"
#include "client/render/ground_loader.hpp"
#include "client/render/lamps.hpp"
#include "client/render/patterns.hpp"
#include "client/render/props_pass.hpp"
#include "client/render/target.hpp"
#include "client/render/terrain_pass.hpp"

namespace fogline {
namespace {

// Whatever is not drawn, because it is past the range of view, is left exactly the fog's colour.
void clear_to(vec3 fog_color) {
  for (const GLenum unused : {GL_BLEND, GL_CULL_FACE, GL_DITHER, GL_SCISSOR_TEST, GL_STENCIL_TEST})
    glDisable(unused);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glBlendEquation(GL_FUNC_ADD);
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
  void rehearse(Quality quality);
  Result<> check() const;

  std::optional<Quality> rehearsed;
  std::string device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  std::string errors;
  Target target;
  GroundLoader loader;
  Buffer frame_block;
  Texture grain = make_texture(bake_grain(), GL_REPEAT);
  Texture noise = make_texture(bake_noise(), GL_REPEAT);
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
  if (scene.terrain && passes_->rehearsed != options.quality) {
    passes_->loader.ground_of(scene, false);  // bakes meanwhile
    passes_->rehearse(options.quality);
  }
  const DrawStats stats = passes_->draw(Frame(scene, camera, options),
                                        passes_->loader.ground_of(scene, options.wait_for_terrain));
  return passes_->check().map([&] { return stats; });
}

// Drivers finish compiling a shader when it is first drawn with, which takes a software renderer several
// frames' time. A tiny frame of everything common moves that from the first shot, or the first clear sky, to
// the start.
void Renderer::Passes::rehearse(Quality quality) {
  rehearsed = quality;
  const vec3 eye{0, 30, 0};
  const vec3 ahead{0, 30, -30};
  const Scene stage{.terrain = std::make_shared<Terrain>(1, std::vector<std::int16_t>(4, 320)),
                    .own = {.position = eye},
                    .alive = false,
                    .entities = {{.position = ahead},
                                 {.position = ahead, .opacity = 0.5f},
                                 {.look = {.kind = Kind::shot}, .position = ahead}}};
  const LoadedGround meadow(bake_ground(stage.terrain, stage.map));
  draw(Frame(stage, {.position = eye}, {.size = {8, 8}, .quality = quality}), &meadow);
}

DrawStats Renderer::Passes::draw(const Frame& frame, const LoadedGround* loaded) {
  const std::vector<Lamp> lamps = choose_lamps(frame);
  const std::vector<Sighted> craft = craft_in(frame);

  frame.upload(frame_block);
  bind_mipmapped(Sampler::grain_map, grain, frame.detail.blend_mipmaps);
  bind_mipmapped(Sampler::noise_map, noise, frame.detail.blend_mipmaps);
  target.begin(frame.options.size, frame.detail.samples);
  clear_to(frame.scene.fog_color);

  // Solid things go from near to far, so that hidden pixels are not shaded.
  int of_entities = entities.draw_craft(frame, craft, lamps, false);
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
  of_entities += entities.draw_markers(frame);
  of_entities += entities.draw_craft(frame, craft, lamps, true);
  glDepthMask(GL_FALSE);
  of_entities += effects.draw(frame);

  glDepthMask(GL_TRUE);
  glActiveTexture(GL_TEXTURE0);
  target.finish();
  return {triangles + of_entities, of_entities, loaded != nullptr || !frame.scene.terrain};
}

}  // namespace fogline
