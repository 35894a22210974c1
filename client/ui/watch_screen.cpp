#include "client/ui/watch_screen.hpp"

#include <SDL_mouse.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "client/ui/hud_frame.hpp"
#include "client/ui/truth.hpp"

namespace fogline {
namespace {

struct Hint {
  std::vector<Action> actions;
  std::string_view brief;  // under the timeline
  std::string_view help;
  bool following = true;  // which cameras it is for
  bool free = true;
};

// The most needed first.
const std::vector<Hint>& hints() {
  static const std::vector<Hint> all{
      {{Action::fog_toggle}, "the truth", "Switch between what the pilot saw and the truth"},
      {{Action::help}, "help", "This page"},
      {{Action::up}, "pause", "Pause, or play"},
      {{Action::turn_left, Action::turn_right}, "seek", "Five seconds back, or on", true, false},
      {{Action::left, Action::right}, "pilot", "Follow another pilot", true, false},
      {{Action::forward, Action::left, Action::back, Action::right},
       "fly",
       "Fly the free camera; the arrows or the mouse turn it",
       false},
      {{Action::look_down, Action::look_up}, "speed", "Slower, or faster", true, false},
      {{Action::fog_thinner, Action::fog_thicker}, "speed", "The same, with the free camera too", false},
      {{Action::ping, Action::missile}, "kills", "To the last mark on the timeline, or the next"},
      {{Action::smoke}, "free camera", "Free the camera, or follow the pilot again"},
      {{Action::view}, "view", "From afar, from behind or from the cockpit", true, false},
      {{Action::scores}, "scores", "Show the scores"}};
  return all;
}

void draw_hints(Canvas& canvas, Rect row, const Screening& screening, const Keys::Labels& keys) {
  const float em = canvas.em();
  for (const Hint& hint : hints()) {
    if (!(screening.is_free() ? hint.free : hint.following)) continue;
    std::string_view text = hint.brief;
    if (hint.actions[0] == Action::fog_toggle && screening.truth) text = "the fog";
    if (hint.actions[0] == Action::up && screening.playback.paused) text = "play";
    if (hint.actions[0] == Action::smoke && screening.is_free()) text = "follow";
    float width = canvas.width(text, type::small);
    for (const Action action : hint.actions) width += canvas.width(keys[action], type::small) + 1.1f * em;
    if (width > row.width()) return;
    for (const Action action : hint.actions) draw_key(canvas, row, keys[action]);
    row.cut_left(0.1f * em);
    row.from.x = canvas.text(row.at(anchor::left), anchor::left, ink::dim, text, type::small).to.x + em;
  }
}

void draw_title(Canvas& canvas, Rect& area, const Screening& screening) {
  const float em = canvas.em();
  const std::string name =
      isolated(canvas.shortened(screening.seen().own.look.name, area.width() - 7 * em, type::strong));
  std::string title = fmt::format("What {} saw", name);
  if (screening.is_free()) title = "Free camera";
  if (screening.truth) title = "The truth";
  constexpr TextStyle style{.scale = 1.15f, .bold = true};
  title = canvas.shortened(title, area.width() - 1.2f * em, style);
  const Rect row = area.cut_top(1.9f * em);
  const Rect plate = row.part(anchor::left, {canvas.width(title, style) + 1.2f * em, row.height()});
  draw_plate(canvas, plate, screening.truth ? ink::accent : ink::plate);
  canvas.text(plate.at(anchor::centre), anchor::centre, screening.truth ? ink::night : ink::white, title,
              style);
  area.cut_top(0.25f * em);
}

void draw_pilot(Canvas& canvas, const Rect& plate, const RecordedPilot& pilot) {
  const float em = canvas.em();
  const ScoreRow& row = pilot.card->row;
  draw_plate(canvas, plate);
  Rect area = plate.inset(vec2(0.7f, 0.3f) * em);
  Rect top = area.cut_top(0.4f * area.height());
  canvas.arrow(top.cut_left(1.2f * em).at({0.35f, 0.5f}), {0, -1}, 0.42f * em,
               color_of(craft_color(row.team, row.livery)));
  top.to.x = canvas
                 .text(top, anchor::right, ink::dim, row.is_bot ? "bot" : fmt::format("{} ms", row.ping_ms),
                       type::small)
                 .from.x -
             0.3f * em;
  canvas.text(top, anchor::left, ink::white, row.name, type::strong);
  const auto gauge = [&](Rect line, std::string_view name, float share, Color color) {
    canvas.text(line.cut_left(4 * em), anchor::left, ink::dim, name, type::caption);
    draw_bar(canvas, line.part(anchor::centre, {line.width(), 0.5f * em}), share, color);
  };
  gauge(area.cut_top(area.height() / 2), "HULL", static_cast<float>(pilot.health) / full_health,
        pilot.health > fumes_health ? ink::good : ink::danger);
  gauge(area, "ENERGY", pilot.craft.energy() / full_energy, ink::energy);
}

// Where the nose points, which is what tells whether a pilot aimed at what they could not see.
void draw_sight(Canvas& canvas, const Screening& screening) {
  const SceneEntity& own = screening.seen().own;
  const vec3 aimed = own.position - orientation(own.yaw_deg, own.pitch_deg, 0)[2] * 300.0f;
  if (const auto at = on_screen(canvas, screening.camera(), aimed))
    draw_edged_ring(canvas, *at, 0.55f * canvas.em(), ink::white);
}

Standings standings_of(const Playback& playback) {
  const RecordedPilot* pilot = playback.now().pilot(playback.followed());
  const RecordingHeading& heading = playback.recording().heading();
  return {playback.now().scoreboard(playback.followed()), heading.hostname,
          pilot != nullptr ? pilot->card->status.hud_line : std::string(), playback.now().tick,
          heading.tick_rate};
}

std::string text_of(const Mark& mark) {
  const std::string pilot = isolated(mark.pilot);
  std::string text = isolated(mark.text);
  switch (mark.type) {
    case Mark::Type::kill:
      return mark.pilot.empty() ? text + " went down" : fmt::format("{} shot down {}", pilot, text);
    case Mark::Type::deed:
      return mark.pilot.empty() ? text : fmt::format("{}: {}", pilot, text);
    case Mark::Type::round_began:
      return "a round begins";
    default:
      return text;
  }
}

// A kill is a tick above the line, and a taller one if the followed pilot had a part in it. A capture is a
// diamond.
void draw_mark(Canvas& canvas, vec2 at, const Mark& mark, const std::string& followed) {
  const float em = canvas.em();
  if (mark.type == Mark::Type::kill) {
    Color color = faded(ink::dim, 0.75f);
    if (mark.pilot == followed) color = ink::good;
    if (mark.text == followed) color = ink::danger;
    const float height = (mark.pilot == followed || mark.text == followed ? 0.85f : 0.55f) * em;
    canvas.box(Rect::placed(glm::round(at - vec2(0, 0.25f * em)), anchor::bottom_left,
                            {std::ceil(em / 10), height - 0.2f * em}),
               color);
  } else if (mark.type == Mark::Type::deed) {
    const Color color = mark.team != 0 ? lightened(color_of(craft_color(mark.team, 0))) : ink::white;
    draw_diamond(canvas, at, (mark.text == "capture" ? 0.42f : 0.2f) * em, color);
  } else {
    canvas.line(at - vec2(0, 0.75f * em), at + vec2(0, 0.6f * em), ink::white, 1.2f);
  }
}

}  // namespace

bool WatchScreen::handle(const SDL_Event& event) {
  const bool moved = event.type == SDL_MOUSEMOTION;
  const bool clicked = (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
                       event.button.button == SDL_BUTTON_LEFT;
  if ((!moved && !clicked) || SDL_GetRelativeMouseMode() == SDL_TRUE || track_.width() <= 0) return false;
  pointer_ = moved ? vec2(event.motion.x, event.motion.y) : vec2(event.button.x, event.button.y);
  if (event.type == SDL_MOUSEBUTTONDOWN && button_.contains(pointer_)) {
    run_("pause");
    return true;
  }
  if (event.type == SDL_MOUSEBUTTONDOWN) dragging_ = track_.contains(pointer_);
  if (!dragging_) return false;
  wanted_share_ = std::clamp((pointer_.x - track_.from.x) / track_.width(), 0.0f, 1.0f);
  dragging_ = event.type != SDL_MOUSEBUTTONUP;
  return true;
}

void WatchScreen::draw_timeline(Canvas& canvas, Rect area, const Playback& playback) {
  const float em = canvas.em();
  button_ = area.cut_left(1.8f * em);
  const vec2 icon = button_.at({0.35f, 0.5f});
  if (playback.paused) {
    canvas.polygon(
        std::array{icon + vec2(-0.4f, -0.5f) * em, icon + vec2(0.55f, 0) * em, icon + vec2(-0.4f, 0.5f) * em},
        ink::accent);
  } else {
    for (const float side : {-0.26f, 0.26f})
      canvas.box(Rect::placed(icon + vec2(side * em, 0), anchor::centre, vec2(0.28f, 0.95f) * em),
                 ink::white);
  }
  const std::string length = clock_text(playback.length_s());
  const float clock_width = canvas.width(length, type::strong) + 1.1f * em;
  canvas.text(area.cut_left(clock_width), anchor::left, ink::white, clock_text(playback.time_s()),
              type::strong);
  canvas.text(area.cut_right(3.4f * em), anchor::right, playback.speed == 1 ? ink::dim : ink::accent,
              fmt::format("×{:.2g}", playback.speed), type::strong);
  canvas.text(area.cut_right(clock_width), anchor::right, ink::dim, length);

  track_ = area;
  const auto last = static_cast<float>(std::max(playback.recording().moments() - 1, 1));
  const auto done = static_cast<float>(playback.time_s() / playback.recording().heading().moment_s()) / last;
  draw_bar(canvas, track_.part(anchor::centre, {track_.width(), 0.25f * em}), done, ink::accent);
  const RecordedPilot* followed = playback.now().pilot(playback.followed());
  // Marks that fall on one pixel would hide each other, so a long match draws no more than a short one.
  std::array<float, 4> last_x{};
  for (const Mark& mark : playback.recording().marks()) {
    const vec2 at = track_.at({static_cast<float>(mark.moment) / last, 0.5f});
    if (float& before = last_x[static_cast<std::size_t>(mark.type)]; at.x >= before + 1) {
      before = at.x;
      draw_mark(canvas, at, mark, followed != nullptr ? followed->card->row.name : " ");
    }
  }
  canvas.disc(track_.at({done, 0.5f}), 0.48f * em, ink::night);
  canvas.disc(track_.at({done, 0.5f}), 0.36f * em, ink::white);
}

void WatchScreen::draw_tooltip(Canvas& canvas, const Playback& playback, float above) const {
  if (!dragging_ && !track_.contains(pointer_)) return;
  const double share = std::clamp((pointer_.x - track_.from.x) / track_.width(), 0.0f, 1.0f);
  const double moments = playback.recording().moments();
  const auto pixels_off = [&](const Mark& mark) {
    return std::abs(mark.moment / moments - share) * track_.width();
  };
  const std::vector<Mark>& marks = playback.recording().marks();
  const auto nearest = std::ranges::min_element(marks, {}, pixels_off);
  std::string text = clock_text(share * playback.length_s());
  if (nearest != marks.end() && pixels_off(*nearest) < 0.5 * canvas.em()) text += "   " + text_of(*nearest);
  const float width = std::min(canvas.width(text, type::small) + 1.4f * canvas.em(), canvas.size().x);
  const float x = std::clamp(pointer_.x, width / 2, canvas.size().x - width / 2);
  const Rect plate = Rect::placed({x, above}, anchor::bottom, {width, 1.5f * canvas.em()});
  draw_plate(canvas, plate, ink::night);
  canvas.text(plate, anchor::centre, ink::white, text, type::small);
}

void WatchScreen::draw(Canvas& canvas, const Screening& screening, const Keys::Labels& keys,
                       const Feed& replies, double now_s) {
  const Playback& playback = screening.playback;
  if (const auto share = std::exchange(wanted_share_, std::nullopt))
    run_(fmt::format("seek {:.3f}", std::max(*share * playback.length_s() - 0.001, 0.0)));

  const float em = canvas.em();
  const Rect bar = canvas.screen().part(anchor::bottom, {canvas.size().x, 3.8f * em});
  HudLayout layout({canvas.size().x, bar.from.y}, em, false);
  canvas.box(bar, faded(ink::night, 0.86f));
  Rect inside = bar.inset({layout.dials.from.x, 0.2f * em});
  draw_timeline(canvas, inside.cut_top(1.9f * em), playback);
  draw_hints(canvas, inside, screening, keys);

  Feed recorded;
  for (const auto& [time_s, notice] : playback.notices()) recorded.add(notice, time_s);
  recorded.draw_messages(canvas, layout.messages, playback.time_s());
  recorded.draw_kills(canvas, layout.kills, playback.time_s());
  recorded.draw_banner(canvas, layout.banner, playback.time_s());
  replies.draw_messages(canvas, std::exchange(layout.tools, bar), now_s);
  draw_round(canvas, layout.round, standings_of(playback));
  Rect notes = layout.notes;
  draw_title(canvas, notes, screening);

  if (const RecordedPilot* pilot = playback.now().pilot(playback.view().eye())) {
    const Objectives& objectives = pilot->card->objectives;
    const std::vector<PlacedWaypoint> waypoints = place_waypoints(objectives.waypoints, screening.scene());
    const SceneFrame frame{screening.scene(),
                           screening.camera(),
                           screening.contacts(),
                           waypoints,
                           objectives,
                           playback.tick(),
                           layout};
    const bool shows_truth = screening.truth_shown() > 0;
    draw_pilot(canvas, layout.dials, *pilot);
    if (shows_truth) draw_truth_legend(canvas, screening, notes);
    if (!shows_truth)
      draw_note(canvas, notes, ink::white, "range of view " + distance_text(screening.seen().fog.range_m));
    shows_truth ? draw_truth_plot(canvas, screening, layout.map) : draw_radar(canvas, frame);
    canvas.beneath([&] {
      if (!shows_truth) draw_zones(canvas, frame);
      shows_truth ? draw_truth_marks(canvas, screening, layout) : draw_markers(canvas, frame);
      if (!screening.stands_back() && screening.seen().alive) draw_sight(canvas, screening);
    });
  }
  draw_tooltip(canvas, playback, bar.from.y);
}

void draw_watch_scores(Canvas& canvas, const Screening& screening) {
  draw_scores(canvas, standings_of(screening.playback));
}

void draw_watch_help(Canvas& canvas, const Keys::Labels& keys) {
  const float em = canvas.em();
  const auto lines = static_cast<float>(hints().size() + 1);
  const float line = std::min(1.7f * em, (canvas.size().y - 4.4f * em) / lines);
  const Rect panel = canvas.screen().part(anchor::centre, {36 * em, lines * line + 4.2f * em});
  draw_plate(canvas, panel, ink::panel);
  Rect area = panel.inset(vec2(1.4f, 0.7f) * em);
  canvas.text(area.cut_top(2.6f * em), anchor::top_left, ink::white, "Watching a recording", type::figure);
  for (const Hint& hint : hints()) {
    Rect row = area.cut_top(line);
    Rect caps = row.cut_left(7.5f * em);
    for (const Action action : hint.actions)
      draw_key(canvas, caps, canvas.shortened(keys[action], 3 * em, type::small));
    canvas.text(row, anchor::left, ink::white, hint.help, type::small);
  }
  canvas.text(area, anchor::bottom_left, ink::dim,
              "Click or drag on the timeline to seek. Its ticks are kills, and its diamonds captures.",
              type::small);
}

}  // namespace fogline
