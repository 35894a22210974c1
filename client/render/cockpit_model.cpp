#include "client/render/cockpit_model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <numbers>

namespace fogline {
namespace {

using glm::vec2;

constexpr Paint padding{{0.2f, 0.215f, 0.25f}, 0, 0.08f};
constexpr Paint panel{{0.13f, 0.145f, 0.18f}, 0, 0};
constexpr Paint recess{{0.05f, 0.06f, 0.08f}, 0, 0};
constexpr Paint strut{{0.3f, 0.32f, 0.37f}, 0, 0.15f};
constexpr Paint piping{{0.05f, 0.05f, 0.05f}, 0.8f, -1};
constexpr Paint amber{{1, 0.68f, 0.2f}, 0, -1};
constexpr Paint green{{0.35f, 0.9f, 0.55f}, 0, -1};

// The point that is seen at a place on the screen, whose top is at 1.
vec3 seen_at(vec2 place, float depth_m) {
  return vec3(place, -1) * depth_m;
}

// The dashboard's top edge, lowered. It runs past the edges of the widest screen, in a bank too.
Section dashboard(float lower, float depth_m) {
  Section edge;
  for (const vec2 place : {vec2(0, -0.6f),
                           {0.42f, -0.6f},
                           {0.6f, -0.66f},
                           {1.08f, -0.71f},
                           {1.5f, -0.86f},
                           {2.1f, -1.1f},
                           {4, -1.9f}})
    edge.push_back(seen_at(place - vec2(0, lower), depth_m));
  return edge;
}

void add_dashboard(ModelBuilder& model) {
  model.skin(dashboard(0, 1.6f), dashboard(0.065f, 1.3f), padding);
  model.skin(dashboard(0.065f, 1.3f), dashboard(0.085f, 1.29f), strut);
  model.skin(dashboard(0.085f, 1.29f), dashboard(0.091f, 1.29f), piping);
  model.skin(dashboard(0.091f, 1.29f), dashboard(0.125f, 1.29f), recess);
  model.skin(dashboard(0.125f, 1.29f), dashboard(1.2f, 1), panel);

  // The HUD's instruments lie over the middle and the corners. These fill the gaps.
  const auto plate = [&](vec2 from, vec2 size, float depth_m, const Paint& paint) {
    const auto at = [&](float x, float y) { return seen_at(from + vec2(x, y - 0.1f * x), depth_m); };
    model.skin({at(0, 0), at(size.x, 0)}, {at(0, -size.y), at(size.x, -size.y)}, paint);
  };
  plate({0.7f, -0.83f}, {0.31f, 0.15f}, 1.1f, recess);
  for (int i = 0; i < 4; ++i) {
    const auto step = static_cast<float>(i);
    plate({0.725f + 0.07f * step, -0.852f - 0.007f * step}, {0.05f, 0.016f}, 1.09f, i == 2 ? amber : green);
    plate({0.725f, -0.89f - 0.022f * step}, {0.26f, 0.008f}, 1.09f, strut);
  }
}

// An arch that leans back, with one face towards the pilot and one towards the windscreen.
void add_canopy(ModelBuilder& model) {
  const auto arch = [](float wider, float depth_m) {
    constexpr int steps = 12;
    Section edge;
    for (int step = 0; step <= steps; ++step) {
      const float angle = std::numbers::pi_v<float> / 2 * static_cast<float>(step) / steps;
      const vec2 size = vec2(1.3f, 2.05f) + wider * (1 + 0.8f * std::pow(std::cos(angle), 12.0f));
      edge.push_back(seen_at(
          size * vec2(std::pow(std::max(std::cos(angle), 0.0f), 0.6f), std::sin(angle)) - vec2(0, 0.95f),
          depth_m));
    }
    return edge;
  };
  model.skin(arch(0, 1.5f), arch(0.022f, 1.4f), strut);
  model.skin(arch(0.022f, 1.4f), arch(0.062f, 1.4f), padding);
  model.skin(arch(0.062f, 1.4f), arch(0.072f, 1.42f), recess);
}

void add_nose(ModelBuilder& model) {
  const auto section = [](float top, float width, float depth_m) {
    return Section{seen_at({0, top}, depth_m), seen_at({0.16f * width, top - 0.01f * width}, depth_m),
                   seen_at({0.6f * width, top - 0.1f * width}, depth_m),
                   seen_at({width, top - 0.4f * width}, depth_m)};
  };
  const auto join = [&](const Section& from, const Section& to) {
    model.skin({from[0], from[1]}, {to[0], to[1]}, paints::hull);
    model.skin({from.begin() + 1, from.end()}, {to.begin() + 1, to.end()}, paints::team);
  };
  const Section radome = section(-0.46f, 0.15f, 4);
  join(section(-0.62f, 0.62f, 1.7f), section(-0.51f, 0.34f, 2.8f));
  join(section(-0.51f, 0.34f, 2.8f), radome);
  model.skin(radome, section(-0.425f, 0, 5.2f), paints::metal);
}

}  // namespace

glm::mat3 cockpit_axes(const Camera& camera, const SceneEntity& craft) {
  glm::mat3 axes =
      orientation(camera.yaw_deg, camera.pitch_deg, glm::mix(camera.roll_deg, craft.roll_deg, 0.15f));
  axes[2] /= std::tan(glm::radians(camera.fov_deg) / 2);
  return axes;
}

std::vector<CraftVertex> cockpit_model() {
  ModelBuilder model;
  add_dashboard(model);
  add_canopy(model);
  add_nose(model);
  return std::move(model.vertices);
}

}  // namespace fogline
