// The state of the round along the top of the screen, and the table of scores or of results.
#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "client/ui/hud_frame.hpp"

namespace fogline {
namespace {

constexpr std::array<std::string_view, 3> team_names{"No side", "Red", "Blue"};
constexpr float column_em = 4.2f;

Color team_color(int team) {
  return color_of(craft_color(team, 0));
}

// Empty if the round has no clock.
std::string time_left(const Standings& standings) {
  const Tick ends_at = standings.board.ends_at;
  if (ends_at == 0) return {};
  const Tick left_s = std::max<Tick>(ends_at - standings.tick, 0) / standings.tick_rate;
  return fmt::format("{}:{:02}", left_s / 60, left_s % 60);
}

void draw_tally(Canvas& canvas, const Rect& area, Color color, std::string_view name,
                const std::string& value) {
  draw_plate(canvas, area, color);
  Rect inside = area.inset({0.3f * canvas.em(), 0.05f * canvas.em()});
  canvas.text(inside.cut_bottom(canvas.line_height(type::caption)), anchor::centre, faded(ink::white, 0.8f),
              name, type::caption);
  canvas.text(inside, anchor::bottom, ink::white, value, {.scale = 1.1f, .bold = true});
}

// The name takes what the four columns at the right leave.
void draw_cells(Canvas& canvas, Rect row, Color color, std::string_view name,
                const std::array<std::string, 4>& cells, TextStyle style) {
  for (std::size_t i = cells.size(); i-- > 0;)
    canvas.text(row.cut_right((i == 2 ? column_em + 0.5f : column_em) * canvas.em()), anchor::right, color,
                cells[i], style);
  canvas.text(row, anchor::left, color, name, style);
}

void draw_pilot(Canvas& canvas, Rect row, const ScoreRow& pilot, bool own) {
  const float em = canvas.em();
  canvas.box(row.inset({0, 1}), own ? faded(ink::accent, 0.2f) : faded(ink::white, 0.04f));
  row.cut_right(0.5f * em);
  canvas.text(row.cut_left(2.4f * em), anchor::right, ink::dim, std::to_string(pilot.place));
  canvas.arrow(row.cut_left(1.8f * em).at(anchor::centre), {0, -1}, 0.42f * em,
               color_of(craft_color(pilot.team, pilot.livery)));
  const Color others = pilot.is_bot ? ink::dim : ink::white;
  draw_cells(canvas, row, own ? ink::accent : others, pilot.name,
             {std::to_string(pilot.score), std::to_string(pilot.kills), std::to_string(pilot.deaths),
              pilot.is_bot ? "bot" : fmt::format("{} ms", pilot.ping_ms)},
             {.bold = own});
}

void draw_team(Canvas& canvas, const Rect& row, int team, std::optional<int> score) {
  const Color color = team == 0 ? ink::groove : team_color(team);
  canvas.gradient(row.inset({0, 1}), faded(color, 0.85f), faded(color, 0.2f));
  draw_cells(canvas, row.inset({0.5f * canvas.em(), 0}), ink::white, team_names.at(team),
             {score ? std::to_string(*score) : ""}, type::strong);
}

void draw_heading(Canvas& canvas, Rect area, const Standings& standings) {
  const Scoreboard& board = standings.board;
  const bool over = !board.result.empty();
  canvas.text(area.cut_top(canvas.line_height(type::figure)), anchor::left, over ? ink::accent : ink::white,
              over ? board.result : standings.hostname, type::figure);
  if (const std::string clock = time_left(standings); !clock.empty())
    area.to.x = canvas
                    .text(area, anchor::top_right, ink::white,
                          over ? "next round in " + clock : clock + " left", type::small)
                    .from.x;
  canvas.text(area, anchor::top_left, ink::dim,
              fmt::format("{}  ·  {} pilot{}", board.mode, board.players, board.players == 1 ? "" : "s"),
              type::small);
}

}  // namespace

Standings Standings::of(const Session& session) {
  return {session.scoreboard(),     session.welcome().hostname,  session.pilot_status().hud_line,
          session.replica().tick(), session.welcome().tick_rate, !session.pilot_status().spectator};
}

void draw_round(Canvas& canvas, const Rect& area, const Standings& standings) {
  const Scoreboard& board = standings.board;
  const float em = canvas.em();
  Rect rest = area;
  if (!board.headline.empty()) {
    const std::string clock = time_left(standings);
    Rect strip = rest.cut_top(2.5f * em).part(anchor::top, {(clock.empty() ? 10.2f : 15.4f) * em, 2.5f * em});
    const Rect left = strip.cut_left(5 * em);
    const Rect right = strip.cut_right(5 * em);
    if (!clock.empty()) draw_tally(canvas, strip.inset({0.2f * em, 0}), ink::plate, "TIME", clock);
    if (const auto& teams = board.team_scores) {
      const int own_team = standings.plays ? board.own.team : 0;
      const auto shade = [](int team) { return Color(vec3(team_color(team)) * 0.72f, 0.9f); };
      draw_tally(canvas, left, shade(1), own_team == 1 ? "YOURS" : "RED", std::to_string((*teams)[0]));
      draw_tally(canvas, right, shade(2), own_team == 2 ? "YOURS" : "BLUE", std::to_string((*teams)[1]));
    } else if (!board.own.name.empty()) {
      draw_tally(canvas, left, ink::plate, "SCORE", std::to_string(board.own.score));
      draw_tally(canvas, right, ink::plate, "PLACE", fmt::format("{} of {}", board.own.place, board.players));
    }
    draw_label(canvas, rest.cut_top(1.4f * em), anchor::bottom, ink::dim, board.headline, type::small);
  }
  const std::string& line = standings.hud_line;
  const bool roomy = canvas.width(line, type::strong) < rest.width() - 1.2f * em;
  draw_label(canvas, rest.cut_top(1.55f * em), anchor::bottom, ink::accent, line,
             roomy ? type::strong : type::small);
}

Rect draw_scores(Canvas& canvas, const Standings& standings) {
  const Scoreboard& board = standings.board;
  std::vector<ScoreRow> pilots = board.leaders;
  if (!board.own.name.empty() && std::ranges::count(pilots, board.own.name, &ScoreRow::name) == 0)
    pilots.push_back(board.own);
  const auto score_of = [&](int team) {
    return board.team_scores && team != 0 ? std::optional((*board.team_scores)[team == 2]) : std::nullopt;
  };
  // The leading team comes first.
  std::ranges::sort(pilots, std::greater{}, [&](const ScoreRow& row) {
    return std::tuple(score_of(row.team), -row.team, -row.place, row.name);
  });
  const bool teams = std::ranges::any_of(pilots, [](const ScoreRow& row) { return row.team != 0; });
  const auto starts_team = [&](std::size_t i) {
    return teams && (i == 0 || pilots[i].team != pilots[i - 1].team);
  };

  const float em = canvas.em();
  float rows = 0;
  for (std::size_t i = 0; i < pilots.size(); ++i) rows += starts_team(i) ? 2 : 1;
  const float trimmings = 6.4f * em;
  const float row_height = std::min(1.7f * em, (canvas.size().y - trimmings) / std::max(rows, 1.0f));
  const Rect panel = canvas.screen().part(anchor::centre, {36 * em, trimmings + rows * row_height});
  draw_plate(canvas, panel, ink::panel);
  Rect area = panel.inset(vec2(1.2f, 0.8f) * em);
  draw_heading(canvas, area.cut_top(3.4f * em), standings);
  Rect names = area.cut_top(1.3f * em);
  names.cut_left(4.2f * em);
  names.cut_right(0.5f * em);
  draw_cells(canvas, names, ink::dim, "PILOT", {"SCORE", "KILLS", "DEATHS", "PING"}, type::caption);
  for (std::size_t i = 0; i < pilots.size(); ++i) {
    if (starts_team(i)) draw_team(canvas, area.cut_top(row_height), pilots[i].team, score_of(pilots[i].team));
    draw_pilot(canvas, area.cut_top(row_height), pilots[i], pilots[i].name == board.own.name);
  }
  return panel;
}

}  // namespace fogline
