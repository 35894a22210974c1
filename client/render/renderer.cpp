#include "client/render/renderer.hpp"

#include "client/render/backdrop_pass.hpp"
#include "client/render/effects_pass.hpp"
#include "client/render/entity_pass.hpp"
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
  std::vector<Sighted> craft = frame.sighted(Kind::craft);
  if (frame.options.own_craft && frame.scene.alive) craft.insert(craft.begin(), {&frame.scene.own, 0});
  return craft;
}

}  // namespace

struct Renderer::Passes {
  DrawStats draw(const Frame& frame);
  void rehearse(const Scene& scene, Quality quality);

  std::optional<Quality> rehearsed;
  std::string device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  std::string errors;
  Target target;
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
  if (!passes->errors.empty()) return fail("the graphics driver refused a shader:{}", passes->errors);
  return Renderer(std::move(passes));
}

Renderer::Renderer(std::unique_ptr<Passes> passes) : passes_(std::move(passes)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

const std::string& Renderer::device() const {
  return passes_->device;
}

DrawStats Renderer::draw(const Scene& scene, const Camera& camera, const DrawOptions& options) {
  if (options.size.x <= 0 || options.size.y <= 0) return {};
  const Frame frame(scene, camera, options);
  if (passes_->rehearsed != options.quality && passes_->terrain.prepare(frame)) {
    passes_->rehearse(scene, options.quality);
  }
  return passes_->draw(frame);
}

// Drivers finish compiling a shader when it is first drawn with, which takes a software renderer several
// frames' time. Two tiny frames of everything common move that from the first shot, or the first clear sky,
// to the start.
void Renderer::Passes::rehearse(const Scene& scene, Quality quality) {
  rehearsed = quality;
  Scene stage{.map = scene.map, .terrain = scene.terrain, .sky = scene.sky, .alive = false};
  for (const float x : {0.0f, world_edge_m}) {
    const vec3 eye{x, scene.terrain->surface(x, 0) + 10, 0};
    const vec3 ahead = eye + vec3(-30, 0, 0);
    stage.own.position = eye;
    stage.entities = {{.position = ahead},
                      {.position = ahead, .opacity = 0.5f},
                      {.look = {.kind = Kind::marker}, .position = ahead},
                      {.look = {.kind = Kind::shot}, .position = ahead}};
    draw(Frame(stage, {.position = eye, .yaw_deg = 90}, {.size = {8, 8}, .quality = quality}));
  }
}

DrawStats Renderer::Passes::draw(const Frame& frame) {
  const std::vector<Lamp> lamps = choose_lamps(frame);
  const std::vector<Sighted> craft = craft_in(frame);
  const std::shared_ptr<const Ground> ground = terrain.prepare(frame);
  frame.upload(frame_block);
  bind_mipmapped(Sampler::grain_map, grain, frame.detail.blend_mipmaps);
  bind_mipmapped(Sampler::noise_map, noise, frame.detail.blend_mipmaps);
  target.begin(frame.options.size, frame.detail.samples);
  clear_to(frame.scene.fog_color);

  // Solid things go from near to far, so that hidden pixels are not shaded.
  int triangles = entities.draw_craft(frame, craft, lamps, false);
  if (ground) {
    glEnable(GL_CULL_FACE);
    triangles += props.draw(frame, ground, lamps);
    triangles += terrain.draw(frame, lamps);
    glDisable(GL_CULL_FACE);
    triangles += backdrop.draw_sea(frame, lamps);
  }
  triangles += backdrop.draw_sky(frame);

  glEnable(GL_BLEND);
  triangles += entities.draw_markers(frame);
  triangles += entities.draw_craft(frame, craft, lamps, true);
  glDepthMask(GL_FALSE);
  triangles += effects.draw(frame);

  glDepthMask(GL_TRUE);
  glActiveTexture(GL_TEXTURE0);
  target.finish();
  return {triangles, ground || !frame.scene.terrain};
}

}  // namespace fogline
