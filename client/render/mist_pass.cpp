#include "client/render/mist_pass.hpp"

#include <algorithm>
#include <array>

#include "client/render/mist_patterns.hpp"
#include "client/render/tints.hpp"

namespace fogline {
namespace {

struct CloudInstance {
  glm::vec4 ball;  // relative to the camera
  float density;
  float reach;  // as a multiple of the radius
  std::array<float, 2> neighbour_densities{};
  std::array<glm::vec4, 2> neighbours{{{0, 0, 0, 1}, {0, 0, 0, 1}}};
};

// From far to near. Each is told of the two earlier ones that it overlaps most, so that their order does not
// show where they meet.
std::vector<CloudInstance> clouds_in(const Frame& frame) {
  std::vector<CloudInstance> clouds;
  for (const DrawnBank& bank : frame.banks()) {
    if (!frame.shows(Ball{bank.centre, bank.reach_m})) continue;
    clouds.push_back(
        {{bank.centre - frame.camera.position, bank.radius_m}, bank.density, bank.reach_m / bank.radius_m});
  }
  std::ranges::sort(clouds, std::greater(),
                    [](const CloudInstance& cloud) { return glm::length(vec3(cloud.ball)); });
  for (auto cloud = clouds.begin(); cloud != clouds.end(); ++cloud) {
    std::array<float, 2> overlaps_m{};
    for (const CloudInstance& other : std::span(clouds.begin(), cloud)) {
      const float overlap_m =
          cloud->ball.w * cloud->reach + other.ball.w - glm::distance(vec3(cloud->ball), vec3(other.ball));
      const std::size_t least = overlaps_m[0] < overlaps_m[1] ? 0 : 1;
      if (overlap_m <= overlaps_m[least]) continue;
      overlaps_m[least] = overlap_m;
      cloud->neighbours[least] = other.ball;
      cloud->neighbour_densities[least] = other.density;
    }
  }
  return clouds;
}

void make_map(Sampler sampler, const Texture& map, GLint format, glm::ivec2 size, GLenum attachment) {
  bind_texture(sampler, map);
  filter_linearly(GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, map.id(), 0);
}

}  // namespace

MistPass::MistPass(std::string& errors)
    : tint_program_("tint.glsl", errors),
      haze_program_("haze.glsl", errors),
      cloud_program_("cloud.glsl", errors),
      tint_quad_(quad_mesh({4, 4, 4})),
      haze_quad_(quad_mesh({})),
      cloud_quad_(quad_mesh({4, 4, 4, 4})) {
  bind_texture(Sampler::billow_map, billows_);
  filter_linearly(GL_TEXTURE_2D, GL_REPEAT);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, billows_across, billows_across, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               bake_billows().data());
  bind_texture(Sampler::lump_map, lumps_, GL_TEXTURE_3D);
  filter_linearly(GL_TEXTURE_3D, GL_REPEAT);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, lumps_across, lumps_across, lumps_across, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, bake_lumps().data());
}

void MistPass::resize(glm::ivec2 size) {
  if (std::exchange(size_, size) == size) return;
  glBindFramebuffer(GL_FRAMEBUFFER, tint_target_.id());
  make_map(Sampler::tint_map, tints_, GL_RGBA16F, size, GL_COLOR_ATTACHMENT0);
  glBindFramebuffer(GL_FRAMEBUFFER, haze_target_.id());
  make_map(Sampler::haze_map, haze_, GL_RGBA8, size, GL_COLOR_ATTACHMENT0);
  make_map(Sampler::layer_map, layer_, GL_RGBA8, size, GL_COLOR_ATTACHMENT1);
  constexpr std::array<GLenum, 2> both{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  glDrawBuffers(both.size(), both.data());
  glBindFramebuffer(GL_FRAMEBUFFER, cloud_target_.id());
  make_map(Sampler::cloud_map, clouds_, GL_RGBA8, size, GL_COLOR_ATTACHMENT0);
}

void MistPass::draw(const Frame& frame, const std::shared_ptr<const Ground>& ground,
                    std::span<const Lamp> lamps) {
  // Mesa compiles a shader afresh for a texture whose side is a power of two, so no side here is.
  const glm::ivec2 size(glm::vec2(frame.options.size) * frame.detail.mist_scale);
  resize(glm::max(size, 2) | 1);
  sunlight_.update(frame, ground);
  bind_texture(Sampler::billow_map, billows_);
  bind_texture(Sampler::lump_map, lumps_, GL_TEXTURE_3D);
  bind_texture(Sampler::tint_map, tints_);
  bind_texture(Sampler::haze_map, haze_);
  // The haze is so smooth that a software renderer can be spared filtering it.
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, frame.detail.blend_mipmaps ? GL_LINEAR : GL_NEAREST);
  bind_texture(Sampler::layer_map, layer_);
  bind_texture(Sampler::cloud_map, clouds_);
  glViewport(0, 0, size_.x, size_.y);
  glClearColor(0, 0, 0, 0);

  draw_tints(frame, lamps);
  draw_haze(frame);
  draw_clouds(frame);
}

void MistPass::draw_tints(const Frame& frame, std::span<const Lamp> lamps) {
  glBindFramebuffer(GL_FRAMEBUFFER, tint_target_.id());
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  tint_program_.use({});
  tint_quad_.draw_instances(tints_in(frame, lamps));
}

void MistPass::draw_haze(const Frame& frame) {
  glBindFramebuffer(GL_FRAMEBUFFER, haze_target_.id());
  glDisable(GL_BLEND);
  const GLuint program = haze_program_.use({.near = frame.scene.fog.layer.density > 0});
  glUniform1i(glGetUniformLocation(program, "steps"), frame.detail.mist_steps);
  haze_quad_.draw();
}

void MistPass::draw_clouds(const Frame& frame) {
  glBindFramebuffer(GL_FRAMEBUFFER, cloud_target_.id());
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glUniform1i(glGetUniformLocation(cloud_program_.use({}), "steps"), frame.detail.mist_steps);
  cloud_quad_.draw_instances(clouds_in(frame));
}

}  // namespace fogline
