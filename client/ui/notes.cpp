#include "client/ui/notes.hpp"

#include <algorithm>
#include <initializer_list>

namespace fogline {
namespace {

constexpr double reading_s = 0.5;
constexpr double learning_s = 12;  // of flight, after which the hints at flying go

std::string fog_text(const Fog& fog) {
  std::string text(fog_type_names[static_cast<std::size_t>(fog.type)]);
  if (fog.type == FogType::linear) text += fmt::format(" {:.0f} to {:.0f}", fog.start_m, fog.end_m);
  if (fog.type == FogType::exp || fog.type == FogType::exp2) text += fmt::format(" {:.3g}", fog.density);
  if (fog.layer.density > 0) text += " + layer";
  if (fog.clouds.count > 0) text += " + clouds";
  return fog.banks.empty() ? text : text + " + banks";
}

void draw_hints(Canvas& canvas, Rect area, const HudFrame& frame, bool learning) {
  const float em = canvas.em();
  const auto hint = [&](std::initializer_list<Action> group, std::string_view meaning) {
    if (area.height() < 1.5f * em || !is_offered(*group.begin(), frame.session())) return;
    const Rect whole = area.cut_top(std::round(1.4f * em));
    area.cut_top(std::round(0.1f * em));
    Rect row = whole.inset({0.2f * em, 0});
    std::string_view last;  // a gamepad's stick is four actions
    for (const Action action : group) {
      if (std::exchange(last, frame.keys[action]) != frame.keys[action]) draw_key(canvas, row, last);
    }
    const float end =
        canvas.text(row.inset({0.1f * em, 0}), anchor::left, ink::white, meaning, type::small).to.x;
    canvas.beneath([&] { canvas.box({whole.from, {end + 0.5f * em, whole.to.y}}, ink::plate); });
  };
  hint({Action::help}, "help");
  if (learning) {
    hint({Action::forward, Action::left, Action::back, Action::right}, "fly");
    hint({Action::turn_left, Action::turn_right}, frame.layout.compact ? "turn" : "turn, or use the mouse");
    if (!frame.layout.compact) hint({Action::up, Action::down}, "climb, sink");
  }
  hint({Action::fog_toggle, Action::fog_thinner, Action::fog_thicker}, "fog");
  if (learning && !frame.layout.compact) hint({Action::net_map}, "net map");
}

}  // namespace

std::string range_limit_text(const GameClient& client) {
  if (client.range_limit_m() == unlimited_m) return {};
  return fmt::format("range limited to {}:\nthe server is overloaded", distance_text(client.range_limit_m()));
}

bool is_offered(Action action, const Session& session) {
  switch (action) {
    case Action::fog_thinner:
    case Action::fog_thicker:
    case Action::fog_toggle:
      return session.pilot_status().fog_keys;
    case Action::fog_panel:
    case Action::net_map:
      return session.is_operator();
    case Action::team_chat:
      return session.scoreboard().own.team != 0 && !session.pilot_status().spectator;
    default:
      const auto* tool = std::ranges::find(tool_actions, action);
      const OwnState& own = *session.replica().own();
      return tool == tool_actions.end() ||
             usable(own.tools, own.armed).has(static_cast<Tool>(tool - tool_actions.begin()));
  }
}

void Notes::take_reading(const HudFrame& frame) {
  const double now_s = frame.scene().time_s;
  const double frame_s = std::clamp(now_s - std::exchange(last_frame_s_, now_s), 0.0, reading_s);
  if (glm::length(frame.scene().own.velocity) > max_speed_mps / 4) flown_s_ += frame_s;
  ++frames_;
  // A new connection starts the scene's clock anew.
  const double span_s = std::abs(now_s - reading_began_s_);
  if (span_s < reading_s) return;
  const std::size_t bytes = frame.session().bytes_received();
  bytes_per_s_ = static_cast<double>(bytes - std::min(std::exchange(bytes_then_, bytes), bytes)) / span_s;
  frames_per_s_ = std::exchange(frames_, 0) / span_s;
  reading_began_s_ = now_s;
}

std::string Notes::figures_text(const HudFrame& frame) const {
  std::string text;
  // These move with what is sent and not yet seen, so they would warn a player of it.
  if (frame.session().is_operator())
    text = fmt::format("receiving {} entities, {:.1f} kB/s\n", frame.session().replica().size(),
                       bytes_per_s_ / 1000);
  return text + fmt::format("ping {:.0f} ms, {:.0f} frames/s\nfog {}", frame.client.round_trip_s() * 1000,
                            frames_per_s_, fog_text(frame.client.fog()));
}

void Notes::draw(Canvas& canvas, const HudFrame& frame, bool figures) {
  take_reading(frame);
  Rect area = frame.layout.notes;
  draw_note(canvas, area, ink::white, "range of view " + distance_text(frame.scene().fog.range_m));
  draw_note(canvas, area, ink::accent, range_limit_text(frame.client));
  if (figures) draw_note(canvas, area, ink::dim, figures_text(frame));
  if (frame.session().scoreboard().recorded) draw_note(canvas, area, ink::error, "recording");
  const bool flies = !frame.session().pilot_status().spectator && !frame.client.is_following();
  draw_hints(canvas, area, frame, flies && flown_s_ < learning_s);
}

}  // namespace fogline
