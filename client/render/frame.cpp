#include "client/render/frame.hpp"

#include <algorithm>
#include <cmath>

#include "client/core/hiding.hpp"
#include "client/render/ground.hpp"
#include "common/world/noise.hpp"

namespace fogline {
namespace {

using glm::vec4;

constexpr float near_plane_m = 0.25f;
constexpr float fine_grain_factor = 0.15f;     // fog that leaves less hides the finest texture
constexpr float grain_factor = 0.13f;          // and less than this, the coarser one
constexpr double animation_period_s = 20'000;  // every drifting texture is back at its start by then

// Laid out as the block in shaders/frame.glsl, where each field is explained.
struct FrameBlock {
  glm::mat4 to_clip;
  vec4 camera, pilot;
  vec4 fog_color, fog_terms, fog_ramp, fog_layer;
  vec4 mist_albedo, cloud_albedo, mist_direct, mist_ambient, wind;
  vec4 to_sun, to_light, direct, ambient, zenith, horizon, sun_glow, cloud_lit, cloud_shade;
  vec4 grass, rock, sand, leaves, shallows;
};

vec4 linear(vec3 display, float w = 0) {
  return {display * display, w};
}

// A fog's colour often stands for the blue of the sky in it, which shading adds by itself. So a pale colour
// makes white clouds, and only a strong one tints them.
vec3 cloud_color(vec3 fog_color) {
  const float most = std::max({fog_color.r, fog_color.g, fog_color.b});
  const float saturation = 1 - std::min({fog_color.r, fog_color.g, fog_color.b}) / std::max(most, 0.01f);
  return mix(fog_color, vec3(std::min(1.05f * most, 1.0f)), smooth_step(0.6f, 0.25f, saturation));
}

// The eye finds the stars through more fog than it does the blue of the day.
float murk_of(const FogField& fog, const Daylight& daylight) {
  return 1000 / std::max(fog.range_m, 1.0f) * mix(1.0f, 0.2f, daylight.night);
}

}  // namespace

void sort_by_distance(std::vector<Sighted>& entities) {
  std::ranges::sort(entities, [](const Sighted& a, const Sighted& b) {
    return a.distance_m != b.distance_m ? a.distance_m < b.distance_m
                                        : tie_break(*a.entity) < tie_break(*b.entity);
  });
}

Frame::Frame(const Scene& shown, const Camera& viewpoint, const DrawOptions& chosen)
    : scene(shown),
      camera(viewpoint),
      options(chosen),
      detail(detail_of(options.quality)),
      daylight(daylight_of(scene.sky)),
      pilot(scene.own.position),
      axes(orientation(camera.yaw_deg, camera.pitch_deg, camera.roll_deg)),
      focal_px(camera.focal_length(options.size)),
      fine_grain_m(std::clamp(distance_at(fine_grain_factor), 1.0f, detail.fine_grain_m)),
      grain_m(distance_at(grain_factor)),
      banks_(choose_banks(scene, camera.position)) {
  const glm::vec2 half = glm::vec2(options.size) / (2 * focal_px);
  inward_ = {vec3(1, 0, -half.x), vec3(-1, 0, -half.x), vec3(0, 1, -half.y), vec3(0, -1, -half.y)};
  for (vec3& normal : inward_) normal = axes * glm::normalize(normal);

  for (const SceneEntity& entity : scene.entities) {
    if (!banks_hide(scene.fog, pilot, entity) && !hills_hide(scene.terrain.get(), camera.position, entity))
      entities_.emplace_back(entity);
  }
}

bool Frame::shows(const Box& box) const {
  return on_screen(box) && box.distance_to(pilot) < scene.fog.range_m && !is_drowned(box);
}

bool Frame::is_drowned(const Box& box) const {
  const FogField& fog = scene.fog;
  if (fog.layer.density == 0) return false;
  const float distance_m = std::min(box.distance_to(pilot), sky_distance_m);
  return fog_factor(fog.curve, distance_m, layer_depth(fog.layer, pilot.y, box.most.y, distance_m),
                    fog.epsilon) == 0;
}

bool Frame::on_screen(const Box& box) const {
  const vec3 centre = (box.least + box.most) / 2.0f - camera.position;
  const vec3 half = (box.most - box.least) / 2.0f;
  const auto inside = [&](vec3 normal) { return dot(normal, centre) + dot(glm::abs(normal), half) >= 0; };
  return std::ranges::all_of(inward_, inside);
}

bool Frame::shows(const Ball& ball) const {
  return on_screen(ball) && glm::distance(ball.centre, pilot) - ball.radius_m < scene.fog.range_m;
}

bool Frame::on_screen(const Ball& ball) const {
  const vec3 centre = ball.centre - camera.position;
  return std::ranges::all_of(inward_, [&](vec3 normal) { return dot(normal, centre) >= -ball.radius_m; });
}

std::vector<Sighted> Frame::sighted(Drawn drawn) const {
  std::vector<Sighted> found;
  for (const SceneEntity& entity : entities_) {
    if (drawn_as(entity) == drawn && entity.opacity > 0 &&
        shows(Ball{entity.position, entity.look.radius_m})) {
      found.push_back({&entity, glm::distance(entity.position, camera.position)});
    }
  }
  sort_by_distance(found);
  return found;
}

bool Frame::meets_layer(float lowest_m) const {
  const FogLayer& layer = scene.fog.layer;
  return layer.density > 0 && std::min(pilot.y, lowest_m) < layer.top_m + billow_m * scene.fog.shading;
}

RegionalFog Frame::fog_before(const Box& box) const {
  RegionalFog found = fog_before(box.bounds());
  found.layer = meets_layer(box.least.y);
  return found;
}

RegionalFog Frame::fog_before(const Ball& ball) const {
  RegionalFog found{.shaded = is_shaded(), .layer = meets_layer(ball.centre.y - ball.radius_m)};
  // The mist's maps are painted from the camera.
  const float parallax_m = is_shaded() ? glm::distance(camera.position, pilot) : 0;
  const float length_m = glm::distance(ball.centre, pilot);
  const vec3 axis = (ball.centre - pilot) / std::max(length_m, 1e-3f);
  for (const DrawnBank& bank : banks_) {
    const vec3 offset = bank.centre - pilot;
    const float gap_m = glm::length(offset) - bank.reach_m;
    if (gap_m > std::min(length_m + ball.radius_m, scene.fog.range_m)) continue;
    if (length_m > ball.radius_m) {
      // How far the bank's centre lies outside the cone from the pilot around the ball.
      const float sine = ball.radius_m / length_m;
      const float along_m = dot(offset, axis);
      const float aside_m = glm::length(offset - axis * along_m);
      if (aside_m * std::sqrt(1 - sine * sine) - along_m * sine > bank.reach_m + parallax_m) continue;
    }
    found.banks.push_back({{offset, bank.radius_m, bank.density}, bank.reach_m});
  }
  return found;
}

float Frame::distance_at(float factor) const {
  float near_m = 0;
  float far_m = sky_distance_m;
  for (int halving = 0; halving < 20; ++halving) {
    const float middle_m = (near_m + far_m) / 2;
    (fog_factor(scene.fog.curve, middle_m, 0, 0) > factor ? near_m : far_m) = middle_m;
  }
  return far_m;
}

// There is no far plane: the range of view is a sphere, and the sea runs to the horizon.
glm::mat4 Frame::to_clip() const {
  glm::mat4 projection(0);
  projection[0][0] = 2 * focal_px / static_cast<float>(options.size.x);
  projection[1][1] = 2 * focal_px / static_cast<float>(options.size.y);
  projection[2][2] = -1 + 0x1p-20f;  // keeps the furthest points off the edge of the depth range
  projection[2][3] = -1;
  projection[3][2] = -2 * near_plane_m;
  return projection * glm::mat4(glm::transpose(axes));
}

void Frame::upload(const Buffer& block) const {
  const FogField& fog = scene.fog;
  const Map& map = scene.map;
  const auto time_s = static_cast<float>(std::fmod(scene.time_s, animation_period_s));
  const FrameBlock values{
      .to_clip = to_clip(),
      .camera = {camera.position, 1 / focal_px},
      .pilot = {pilot - camera.position, time_s},
      .fog_color = {scene.fog_color, fog.epsilon},
      .fog_terms = {fog.curve.exp_term, fog.curve.exp2_term, fog.curve.ramp_weight,
                    std::min(fog.range_m, 1e30f)},
      .fog_ramp = {fog.curve.ramp_end_m, fog.curve.ramp_slope, 1.0f / glm::vec2(options.size)},
      .fog_layer = {fog.layer.top_m, fog.layer.density, pilot.y, fog.shading},
      .mist_albedo = linear(scene.fog_color, murk_of(fog, daylight)),
      .cloud_albedo = linear(cloud_color(scene.fog_color)),
      .mist_direct = {daylight.mist_direct, 0},
      .mist_ambient = {daylight.mist_ambient, 0},
      .wind = vec4(0.002f, 0.001f, 0, 0) * time_s,
      .to_sun = {daylight.to_sun, daylight.night},
      .to_light = {daylight.to_light, light_sector(daylight.to_light).blend},
      .direct = {daylight.direct, 0},
      .ambient = {daylight.ambient, 0},
      .zenith = {daylight.zenith, 0},
      .horizon = {daylight.horizon, 0},
      .sun_glow = {daylight.sun_glow, 0},
      .cloud_lit = {daylight.cloud_lit, scene.sky.clouds},
      .cloud_shade = {daylight.cloud_shade, 0},
      .grass = linear(map.grass, map.snow_line_m),
      .rock = linear(map.rock, map.terrace_m > 0 ? 1 : 0.25f),
      .sand = linear(map.sand, fine_grain_m),
      .leaves = linear(map.leaves, grain_m),
      .shallows = linear(map.shallows)};
  glBindBufferBase(GL_UNIFORM_BUFFER, frame_block_binding, block.id());
  glBufferData(GL_UNIFORM_BUFFER, sizeof values, &values, GL_STREAM_DRAW);
}

}  // namespace fogline
