#include "tests/render/studio.hpp"

#include <SDL.h>
#include <glad/gl.h>

#include <algorithm>
#include <cstring>

#include "common/world/height_field.hpp"

namespace fogline {

void Studio::SetUp() {
  SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
  // Mesa would otherwise accept what only later versions have.
  SDL_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
  SDL_setenv("MESA_GLSL_VERSION_OVERRIDE", "330", 1);
  ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO), 0) << SDL_GetError();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  window_ = SDL_CreateWindow("", 0, 0, 400, 400, SDL_WINDOW_OPENGL);
  ASSERT_TRUE(window_) << SDL_GetError();
  context_ = SDL_GL_CreateContext(window_);
  ASSERT_TRUE(context_) << SDL_GetError();
  auto created = Renderer::create(SDL_GL_GetProcAddress);
  ASSERT_TRUE(created) << created.error();
  renderer = std::move(*created);

  scene.own.position = {0, 500, 0};
  set_fog(no_fog);
  set_ground([](float, float) { return -60; });
}

void Studio::TearDown() {
  if (renderer) {
    renderer.reset();
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
  }
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

void Studio::set_fog(const Fog& fog) {
  scene.fog = FogField(fog);
  scene.fog_color = vec3(to_rgb(fog.color)) / 255.0f;
}

void Studio::set_ground(const std::function<float(float, float)>& height_m, int cells) {
  std::vector<std::int16_t> heights;
  HeightField(cells).for_each([&](float, float x, float z) {
    heights.push_back(static_cast<std::int16_t>(height_m(x, z) / Terrain::height_step_m));
  });
  scene.terrain = std::make_shared<Terrain>(cells, std::move(heights));
}

SceneEntity& Studio::add(Kind kind, vec3 position, Rgb color) {
  const float own_radius_m = kind == Kind::explosion ? 25 : 5;
  return scene.entities.emplace_back(
      SceneEntity{.key = next_key_++,
                  .look = {kind, traits(kind).radius_m > 0 ? traits(kind).radius_m : own_radius_m, color},
                  .position = position,
                  .velocity = {max_speed_mps, 0, 0},
                  .yaw_deg = -90,
                  .roll_deg = 60,
                  .age_s = 0.3f});
}

Image Studio::shoot() {
  options.own_craft = view == View::chase;
  stats = renderer->draw(scene, camera(), options).value();
  return read_frame(options.size);
}

Image Studio::fly_on(int frames) {
  constexpr float frame_s = 0.125f;
  Image image;
  for (int frame = 0; frame < frames; ++frame) {
    scene.time_s += frame_s;
    for (SceneEntity& entity : scene.entities) {
      if (traits(entity.look.kind).top_speed_mps > 0) entity.position += entity.velocity * frame_s;
    }
    image = shoot();
  }
  return image;
}

Rgb Studio::shoot_at(vec3 point) {
  const glm::ivec2 pixel(camera().project(point, options.size).value());
  return shoot().pixels.at(pixel.y * options.size.x + pixel.x);
}

vec3 Studio::ray(int x, int y) const {
  const Camera eye = camera();
  const glm::vec2 offset = glm::vec2(x, y) + 0.5f - glm::vec2(options.size) / 2.0f;
  return orientation(eye.yaw_deg, eye.pitch_deg, eye.roll_deg) *
         glm::normalize(vec3(offset.x, -offset.y, -eye.focal_length(options.size)));
}

vec3 Studio::ahead(float distance_m) const {
  return scene.own.position - orientation(scene.own.yaw_deg, scene.own.pitch_deg, 0)[2] * distance_m;
}

int steps_between(Rgb a, Rgb b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

int changed_pixels(const Image& a, const Image& b, int tolerance) {
  if (std::memcmp(a.pixels.data(), b.pixels.data(), a.pixels.size() * sizeof(Rgb)) == 0) return 0;
  int changed = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    changed += steps_between(a.pixels[i], b.pixels[i]) > tolerance;
  return changed;
}

Rgb to_rgb(vec3 color) {
  return {glm::round(color * 255.0f)};
}

}  // namespace fogline
