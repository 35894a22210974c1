// The help page: what each tool gives and costs, and every key that this player may use.
#include <algorithm>
#include <array>

#include "client/ui/notes.hpp"

namespace fogline {
namespace {

// In the order of `Tool`.
constexpr std::array<std::string_view, tool_names.size()> tool_help{
    "Put the sight on the yellow dot. Its flash glows through fog.",
    "Fly faster, brightly and loudly.",
    "Find craft through fog. They learn where you are.",
    "Hide in a cloud, in which you are blind too.",
    "Light what is ahead, and draw missiles away.",
    "It homes on the craft in red brackets while it can see it.",
    "Show up craft in the dark, and be seen twice as far."};

void draw_tool(Canvas& canvas, Rect row, Action action, std::size_t tool, const Keys::Labels& labels) {
  const float em = canvas.em();
  Rect key = row.cut_left(4.5f * em);
  draw_key(canvas, key, canvas.shortened(labels[action], 3.5f * em, type::small));
  const ActionInfo& info = actions[static_cast<std::size_t>(action)];
  canvas.text(row.cut_left(4.5f * em), anchor::left, ink::accent, info.help, type::strong);
  canvas.text(row.cut_right(3.5f * em), anchor::right, ink::dim, info.button, type::small);
  canvas.text(row, anchor::left, ink::white, tool_help[tool], type::small);
}

void draw_action(Canvas& canvas, Rect cell, Action action, const Keys::Labels& labels) {
  const float em = canvas.em();
  const ActionInfo& info = actions[static_cast<std::size_t>(action)];
  Rect key = cell.cut_left(3.7f * em);
  draw_key(canvas, key, canvas.shortened(labels[action], 3 * em, type::small));
  cell.from.x = canvas.text(cell, anchor::left, ink::white, info.help, type::small).to.x + 0.5f * em;
  if (canvas.width(info.button, type::small) < cell.width())
    canvas.text(cell, anchor::left, faded(ink::dim, 0.7f), info.button, type::small);
}

}  // namespace

void draw_help(Canvas& canvas, const Keys& keys, const Session* session) {
  constexpr std::size_t columns = 3;
  const Keys::Labels labels = keys.labels();
  std::vector<std::size_t> tools;
  std::vector<Action> others;
  for (std::size_t i = 0; i < tool_actions.size(); ++i) {
    if (session == nullptr || is_offered(tool_actions[i], *session)) tools.push_back(i);
  }
  for (std::size_t i = 0; i < actions.size(); ++i) {
    const auto action = static_cast<Action>(i);
    if (std::ranges::count(tool_actions, action) == 0 && (session == nullptr || is_offered(action, *session)))
      others.push_back(action);
  }

  const float em = canvas.em();
  const std::size_t rows = (others.size() + columns - 1) / columns;
  const auto lines = static_cast<float>(tools.size() + rows + 2);
  const float line = std::min(1.6f * em, (canvas.size().y - 4 * em) / lines);
  const Rect panel = canvas.screen().part(anchor::centre, {47 * em, lines * line + 3.8f * em});
  draw_plate(canvas, panel, ink::panel);
  Rect area = panel.inset(vec2(1.4f, 0.7f) * em);
  canvas.text(area.cut_top(2.4f * em), anchor::top_left, ink::white, "Seeing costs being seen", type::figure);
  for (const std::size_t tool : tools)
    draw_tool(canvas, area.cut_top(line), tool_actions[tool], tool, labels);
  canvas.box(area.cut_top(0.7f * line).part(anchor::centre, {area.width(), 1}), ink::groove);
  canvas.text(area.cut_bottom(line), anchor::bottom_left, ink::dim,
              "Click to steer with the mouse. Its left button fires the gun, and its right a missile.",
              type::small);
  const vec2 cell(area.width() / columns, line);
  for (std::size_t i = 0; i < others.size(); ++i) {
    const std::size_t column = i / rows;
    draw_action(canvas, Rect::placed(area.from + cell * vec2(column, i % rows), anchor::top_left, cell),
                others[i], labels);
  }
}

}  // namespace fogline
