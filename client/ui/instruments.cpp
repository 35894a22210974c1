#include <cmath>

#include "client/ui/hud.hpp"

namespace fogline {
namespace {

std::string fog_text(const Fog& fog) {
  std::string text(fog_type_names[static_cast<std::size_t>(fog.type)]);
  if (fog.type == FogType::linear) text += fmt::format(" {:.0f} to {:.0f}", fog.start_m, fog.end_m);
  if (fog.type == FogType::exp || fog.type == FogType::exp2) text += fmt::format(" {:.3g}", fog.density);
  if (fog.layer.density > 0) text += " + layer";
  return fog.banks.empty() ? text : text + " + banks";
}

void draw_dials(const Canvas& canvas, const Scene& scene) {
  const SceneEntity& own = scene.own;
  const long compass = (360 - std::lround(own.yaw_deg) % 360) % 360;
  const std::array<std::pair<std::string, const char*>, 3> dials{{
      {fmt::format("{:.0f}", glm::length(own.velocity)), "speed m/s"},
      {fmt::format("{:.0f}", own.position.y), "height m"},
      {fmt::format("{:03}°", compass), "heading"},
  }};
  const float em = canvas.em;
  const vec2 corner(em, canvas.size.y - 6.5f * em);
  canvas.box(corner, corner + vec2(17.5f, 3.9f) * em, ink::plate);
  for (std::size_t i = 0; i < dials.size(); ++i) {
    const vec2 top = corner + vec2(3.15f + 5.6f * static_cast<float>(i), 0.3f) * em;
    canvas.text(top, {0.5f, 0}, ink::white, dials[i].first, true);
    canvas.text(top + vec2(0, 2.15f * em), {0.5f, 0}, ink::dim, dials[i].second);
  }
}

std::string key_hints(const HudFrame& frame) {
  const Keys::Labels key = frame.keys.labels();
  std::string hints = fmt::format("{}{}{}{} fly  ·  arrows or mouse turn", key[Action::forward],
                                  key[Action::left], key[Action::back], key[Action::right]);
  if (frame.client.status().armed) hints += fmt::format("  ·  {} fire", key[Action::fire]);
  hints += fmt::format("  ·  {} {} {} fog", key[Action::fog_toggle], key[Action::fog_thinner],
                       key[Action::fog_thicker]);
  if (frame.client.session().is_operator()) hints += fmt::format("  ·  {} net map", key[Action::net_map]);
  return hints + fmt::format("  ·  {} help  ·  {} menu", key[Action::help], key[Action::menu]);
}

}  // namespace

std::string distance_text(float metres) {
  if (metres == unlimited_m) return "unlimited";
  return metres < 10'000 ? fmt::format("{:.0f} m", metres) : fmt::format("{:.0f} km", metres / 1000);
}

std::string range_limit_text(const GameClient& client) {
  if (client.range_limit_m() == unlimited_m) return {};
  return fmt::format("range limited to {}:\nthe server is overloaded", distance_text(client.range_limit_m()));
}

void Instruments::draw(const Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.client.scene();
  const Session& session = frame.client.session();
  ++frames_;
  if (const double span_s = scene.time_s - second_began_s_; span_s >= 0.5) {
    const std::size_t bytes = session.bytes_received();
    bytes_per_s_ = static_cast<double>(bytes - std::min(std::exchange(bytes_then_, bytes), bytes)) / span_s;
    frames_per_s_ = std::exchange(frames_, 0) / span_s;
    second_began_s_ = scene.time_s;
  }
  std::string text = fmt::format("fog {}\nrange of view {}\n", fog_text(frame.client.fog()),
                                 distance_text(scene.fog.range_m));
  // These move with what is sent and not yet seen, so they would warn a player of it.
  if (session.is_operator())
    text +=
        fmt::format("receiving {} entities, {:.1f} kB/s\n", session.replica().size(), bytes_per_s_ / 1000);
  text += fmt::format("ping {:.0f} ms, {:.0f} frames/s", frame.client.round_trip_s() * 1000, frames_per_s_);
  const vec2 plate = canvas.label(vec2(canvas.em), {}, ink::white, text);
  canvas.label({canvas.em, 1.3f * canvas.em + plate.y}, {}, ink::accent, range_limit_text(frame.client));
  draw_dials(canvas, scene);
  canvas.label({canvas.em, canvas.size.y - 0.7f * canvas.em}, {0, 1}, ink::dim, key_hints(frame));
}

void draw_help(const Canvas& canvas, const Keys& keys) {
  const float em = canvas.em;
  const Keys::Labels labels = keys.labels();
  constexpr std::size_t rows = (actions.size() + 1) / 2;
  const vec2 extent = vec2(38, 1.35f * rows + 6.5f) * em;
  const vec2 corner = (canvas.size - extent) / 2.0f;
  canvas.box(corner, corner + extent, faded(ink::plate, 1.45f));
  for (std::size_t i = 0; i < actions.size(); ++i) {
    const vec2 at = corner + vec2(i < rows ? 7 : 24, 1 + 1.35f * static_cast<float>(i % rows)) * em;
    canvas.text(at, {1, 0}, ink::accent, labels.texts[i]);
    canvas.text(at + vec2(em, 0), {}, ink::white, actions[i].help);
  }
  canvas.text(corner + vec2(2 * em, extent.y - em), {0, 1}, ink::dim,
              "Click to steer with the mouse; its left button fires.\n"
              "Gamepad: sticks fly and turn, the right trigger fires, and Start opens the menu.\n"
              "The fog belongs to the server. Its keys, panel and net map are for operators.");
}

}  // namespace fogline
