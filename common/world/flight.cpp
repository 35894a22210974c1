#include "common/world/flight.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace fogline {
namespace {

constexpr float rest_mps = 0.5f;
constexpr float bank_per_turn_deg = 50;
constexpr float bank_per_slide_deg = 15;
constexpr float bank_response_per_s = 4;
constexpr float turn_back_m = 150;   // from the world's edge
constexpr int reload_per_tick = 15;  // and a reload is twice the tick rate, which makes 7.5 shots a second
constexpr int quarter_turn = 16'384;

// A polynomial, because each C library rounds its own sine differently. The error is under 1e-5.
float sine(int angle) {
  const int folded = quarter_turn - std::abs(static_cast<std::int16_t>(angle - quarter_turn));
  const float x = static_cast<float>(folded) / quarter_turn;
  const float x2 = x * x;
  return x * (1.5707910f + x2 * (-0.6458928f + x2 * (0.0794343f - x2 * 0.0043325f)));
}

float cosine(int angle) {
  return sine(angle + quarter_turn);
}

float amount(std::int8_t axis) {
  return std::max(static_cast<float>(axis) * (1.0f / Controls::full), -1.0f);
}

vec3 inside_world(vec3 position) {
  return glm::clamp(position, vec3(-world_edge_m, 0, -world_edge_m),
                    vec3(world_edge_m, ceiling_m, world_edge_m));
}

float floor_at(const Terrain& terrain, vec3 position) {
  return terrain.surface(position.x, position.z) + ground_clearance_m;
}

// A craft that flies at the edge is steered towards the centre.
float yaw_stick(const Craft& craft, const Controls& controls) {
  const vec3 at = craft.position_m();
  constexpr float border_m = world_edge_m - turn_back_m;
  if ((controls.forward <= 0 && !craft.boosting) || std::max(std::abs(at.x), std::abs(at.z)) <= border_m)
    return amount(controls.yaw);
  const vec3 nose = craft.forward();
  const bool leaving =
      (std::abs(at.x) > border_m && nose.x * at.x > 0) || (std::abs(at.z) > border_m && nose.z * at.z > 0);
  if (!leaving) return amount(controls.yaw);
  return nose.x * at.z - nose.z * at.x > 0 ? 1 : -1;
}

void turn(Craft& craft, const Controls& controls, float dt) {
  const float yaw = yaw_stick(craft, controls);
  const float most = max_turn_dps * Craft::steps_per_deg * dt;
  craft.yaw = static_cast<std::int16_t>(craft.yaw + static_cast<int>(yaw * most));
  craft.pitch = static_cast<std::int16_t>(
      std::clamp(craft.pitch + static_cast<int>(amount(controls.pitch) * most), -quarter_turn, quarter_turn));
  const float bank =
      (yaw * bank_per_turn_deg - amount(controls.right) * bank_per_slide_deg) * Craft::steps_per_deg;
  craft.roll =
      static_cast<std::int16_t>(glm::mix(static_cast<float>(craft.roll), bank, bank_response_per_s * dt));
}

vec3 thrust(const Craft& craft, const Controls& controls, float dt) {
  const vec3 right{cosine(craft.yaw), 0, -sine(craft.yaw)};
  vec3 wish = craft.forward() * (craft.boosting ? 1 : amount(controls.forward)) +
              (right * amount(controls.right) + vec3(0, amount(controls.up), 0)) * side_thrust;
  const float length = glm::length(wish);
  wish *= (craft.boosting ? boost_speed_mps : max_speed_mps) / std::max(length, 1.0f);
  const vec3 velocity = glm::mix(craft.velocity_mps(), wish, response_per_s * dt);
  return length == 0 && glm::dot(velocity, velocity) < rest_mps * rest_mps ? vec3(0) : velocity;
}

// Slides along the slope. The step never grows, since the visibility margin rests on a slope only turning it.
float slide(vec3 from, vec3& step, const Terrain& terrain, float dt) {
  const vec3 to = from + step;
  const float ground = floor_at(terrain, to);
  const vec3 normal = glm::normalize(vec3(ground - floor_at(terrain, to + vec3(1, 0, 0)), 1,
                                          ground - floor_at(terrain, to + vec3(0, 0, 1))));
  const float into = std::min(glm::dot(step, normal), 0.0f);
  const float longest_m = glm::length(step);
  step = inside_world(to - normal * into) - from;
  for (int attempt = 0; attempt < 3; ++attempt, step *= 0.5f) {
    vec3 lifted = step;
    lifted.y = std::max(step.y, floor_at(terrain, from + step) - from.y);
    if (glm::length(lifted) <= longest_m) {
      step = lifted;
      return -into / dt;
    }
  }
  step = {0, std::clamp(floor_at(terrain, from) - from.y, 0.0f, max_speed_mps * dt), 0};
  return -into / dt;
}

}  // namespace

void Controls::press(Tool tool) {
  std::uint8_t& count = presses.at(std::ranges::find(pressed_tools, tool) - pressed_tools.begin());
  count = (count + 1) % press_counts;
}

ToolSet Controls::tools_wanted(const Presses& before) const {
  ToolSet wanted;
  if (fire) wanted.add(Tool::gun);
  if (boost) wanted.add(Tool::boost);
  for (std::size_t i = 0; i < presses.size(); ++i) {
    // Two presses of a switch leave it as it was.
    const int counted_bits = pressed_tools[i] == Tool::lamp ? 1 : press_counts - 1;
    if (((presses[i] ^ before[i]) & counted_bits) != 0) wanted.add(pressed_tools[i]);
  }
  return wanted;
}

std::int8_t control_axis(float amount) {
  if (std::isnan(amount)) return 0;
  return static_cast<std::int8_t>(std::lrint(std::clamp(amount, -1.0f, 1.0f) * Controls::full));
}

Craft Craft::placed(const Terrain& terrain, vec3 position_m, float yaw_deg, float pitch_deg) {
  vec3 at = inside_world(position_m);
  at.y = std::max(at.y, floor_at(terrain, at));
  const auto steps = [](float degrees) {
    return static_cast<std::int16_t>(std::lrint(degrees * steps_per_deg));
  };
  return {.position = glm::round(at * steps_per_m),
          .yaw = steps(std::remainder(yaw_deg, 360.0f)),
          .pitch = steps(std::clamp(pitch_deg, -90.0f, 90.0f))};
}

vec3 Craft::forward() const {
  const float level = cosine(pitch);
  return {-sine(yaw) * level, sine(pitch), -cosine(yaw) * level};
}

float fly(Craft& craft, const Controls& controls, const Terrain& terrain, int tick_rate) {
  const float dt = 1 / static_cast<float>(tick_rate);
  turn(craft, controls, dt);
  vec3 velocity = thrust(craft, controls, dt);
  vec3 step = velocity * dt;

  const vec3 from = craft.position_m();
  const vec3 to = inside_world(from + step);
  const bool grounded = to.y < terrain.ceiling_near(to.x, to.z) + ground_clearance_m &&
                        to.y < floor_at(terrain, to) - 2 / Craft::steps_per_m;
  float impact_mps = 0;
  if (grounded || to != from + step) {
    step = to - from;
    if (grounded) impact_mps = slide(from, step, terrain, dt);
    // The clamp matters only to a client whose server has put it outside the world.
    velocity = glm::clamp(step / dt, -boost_speed_mps, boost_speed_mps);
  }
  // Both round towards zero, so rounding never passes the speed limit.
  craft.position += glm::ivec3(step * Craft::steps_per_m);
  craft.velocity = velocity * Craft::steps_per_mps;
  return impact_mps;
}

ToolSet work_tools(Craft& craft, ToolSet wanted, int tick_rate) {
  const float tick_s = 1 / static_cast<float>(tick_rate);
  const auto steps = [](float energy) {
    return static_cast<int>(std::lrint(energy * Craft::steps_per_energy));
  };
  int charge = std::min<int>(craft.charge + steps(refill_per_s * tick_s), Craft::full_charge);
  ToolSet used;
  const auto use = [&](Tool tool, float share = 1) {
    const int cost = steps(cost_of(tool) * share);
    if (!wanted.has(tool) || cost > charge) return false;
    charge -= cost;
    used.add(tool);
    return true;
  };
  for (const Tool tool : pressed_tools) use(tool);
  craft.boosting = (craft.boosting || charge >= steps(energy_to_start_boost)) && use(Tool::boost, tick_s);

  // A reload that ends part of the way through a tick gives the rest to the next, so every tick rate has the
  // same rate of fire.
  const int left = craft.reload > 0 ? craft.reload - reload_per_tick : 0;
  const bool fires = left <= 0 && use(Tool::gun);
  craft.reload = static_cast<std::uint8_t>(fires ? left + 2 * tick_rate : std::max(left, 0));
  craft.charge = static_cast<std::uint16_t>(charge);
  return used;
}

float time_of_hit(vec3 offset_before, vec3 offset_after) {
  constexpr float miss = 2;
  const float outside = glm::dot(offset_before, offset_before) - hit_radius_m * hit_radius_m;
  if (outside <= 0) return 0;
  const vec3 step = offset_after - offset_before;
  const float closing = -glm::dot(offset_before, step);
  const float discriminant = closing * closing - glm::dot(step, step) * outside;
  return closing <= 0 || discriminant < 0 ? miss : outside / (closing + std::sqrt(discriminant));
}

glm::vec2 bearing_deg(vec3 direction) {
  return glm::degrees(glm::vec2(std::atan2(-direction.x, -direction.z),
                                std::atan2(direction.y, std::hypot(direction.x, direction.z))));
}

Rgb craft_color(int team, int livery) {
  // The first two are the teams'. Those that are easiest to tell apart come first, as they are given out
  // first.
  constexpr std::array<Rgb, livery_count> palette{{{225, 55, 45},
                                                   {45, 110, 235},
                                                   {240, 205, 30},
                                                   {60, 180, 60},
                                                   {160, 70, 215},
                                                   {250, 135, 20},
                                                   {20, 185, 195},
                                                   {240, 100, 175},
                                                   {140, 85, 45},
                                                   {175, 225, 70},
                                                   {30, 45, 130},
                                                   {130, 20, 60}}};
  return palette[team == 1 || team == 2 ? team - 1 : livery % livery_count];
}

}  // namespace fogline
