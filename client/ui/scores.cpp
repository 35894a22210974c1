#include <algorithm>

#include "client/ui/hud.hpp"

namespace fogline {
namespace {

void draw_row(const Canvas& canvas, vec2 at, Color color, const std::array<std::string, 4>& cells) {
  const float em = canvas.em;
  canvas.text(at + vec2(3 * em, 0), {1, 0}, color, cells[0]);
  canvas.text(at + vec2(5 * em, 0), {}, color, cells[1]);
  canvas.text(at + vec2(23 * em, 0), {1, 0}, color, cells[2]);
  canvas.text(at + vec2(28 * em, 0), {1, 0}, color, cells[3]);
}

}  // namespace

void draw_round(const Canvas& canvas, const Session& session) {
  const Scoreboard& board = session.scoreboard();
  if (board.headline.empty()) return;
  std::string text = board.headline;
  if (board.ends_at > 0) {
    const Tick left_s =
        std::max<Tick>(board.ends_at - session.replica().tick(), 0) / session.welcome().tick_rate;
    text += fmt::format("  ·  {}:{:02}", left_s / 60, left_s % 60);
  }
  text += fmt::format("  ·  score {}, place {} of {}", board.own.score, board.own.place, board.players);
  canvas.label({canvas.size.x / 2, canvas.em}, {0.5f, 0}, ink::white, text);
}

void draw_scores(const Canvas& canvas, const Session& session) {
  const Scoreboard& board = session.scoreboard();
  std::vector<ScoreRow> rows = board.leaders;
  if (board.own.place > std::ssize(rows)) rows.push_back(board.own);
  const float em = canvas.em;
  const vec2 extent = vec2(30, 5 + 1.4f * static_cast<float>(rows.size())) * em;
  vec2 at = (canvas.size - extent) / 2.0f;
  canvas.box(at, at + extent, faded(ink::plate, 1.45f));
  canvas.text(at + vec2(extent.x / 2, 0.8f * em), {0.5f, 0}, ink::white,
              fmt::format("{}  ·  {}  ·  {} pilots", session.welcome().hostname, board.mode, board.players));
  at.y += 2.6f * em;
  draw_row(canvas, at, ink::dim, {"", "pilot", "score", "deaths"});
  for (const ScoreRow& row : rows) {
    at.y += 1.4f * em;
    canvas.disc(at + vec2(4, 0.5f) * em, 0.3f * em, color_of({.color = craft_color(row.team, row.livery)}));
    draw_row(canvas, at, row.name == board.own.name ? ink::accent : ink::white,
             {std::to_string(row.place), row.name, std::to_string(row.score), std::to_string(row.deaths)});
  }
}

}  // namespace fogline
