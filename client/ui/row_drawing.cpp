// How a list of rows looks.
#include <algorithm>
#include <array>
#include <cmath>

#include "client/ui/rows.hpp"
#include "client/ui/theme.hpp"

namespace fogline {
namespace {

constexpr float cell_share = 0.15f;

void draw_slider(Canvas& canvas, const Rect& area, const Row& row, Color color) {
  const Rect track = track_of(area);
  const float share = std::clamp(row.slider->share, 0.0f, 1.0f);
  draw_bar(canvas, track.part(anchor::centre, {track.width(), 0.22f * canvas.em()}), share, color);
  canvas.box(Rect::placed(track.at({share, 0.5f}), anchor::centre, vec2(0.35f, 0.9f) * canvas.em()),
             ink::white);
  canvas.text(control_of(area).at(anchor::right), anchor::right, ink::white, row.value, type::small);
}

void draw_stepper(Canvas& canvas, const Rect& control, const Row& row, Color color) {
  const float em = canvas.em();
  const Rect inside = control.inset({0.5f * em, 0});
  canvas.arrow(inside.at(anchor::left), {-1, 0}, 0.36f * em, color);
  canvas.arrow(inside.at(anchor::right), {1, 0}, 0.36f * em, color);
  canvas.text(inside.inset({0.7f * em, 0}), anchor::centre, ink::white, row.value, type::strong);
}

}  // namespace

Rect control_of(const Rect& row) {
  return {row.at({0.42f, 0}), row.at({0.97f, 1})};
}

Rect track_of(const Rect& row) {
  return {row.at({0.43f, 0}), row.at({0.8f, 1})};
}

void RowList::draw_row(Canvas& canvas, Rect area, const Row& row, bool selected, float scale) const {
  const float em = canvas.em();
  const Rect whole = area;
  const Rect control = control_of(whole);
  const Color mark = selected ? ink::accent : faded(ink::dim, 0.6f);
  Color letters = row.is_heading() ? ink::dim : ink::white;
  if (selected && row.is_button()) {
    draw_plate(canvas, area.inset({0, 0.08f * em}), ink::accent);
    letters = ink::night;
  } else if (selected) {
    canvas.gradient(area, faded(ink::accent, 0.26f), faded(ink::accent, 0.06f));
    canvas.box(area.part(anchor::left, {0.2f * em, area.height()}), ink::accent);
  }
  if (!selected && row.is_button() && scale == 1)
    draw_plate(canvas, area.inset({0, 0.08f * em}), faded(ink::white, 0.07f));
  area = area.inset({0.9f * em, 0});

  if (row.slider) {
    draw_slider(canvas, whole, row, mark);
  } else if (row.step) {
    draw_stepper(canvas, control, row, mark);
  } else if (row.field) {
    const auto& [text, max_bytes, hint, secret] = *row.field;
    canvas.box(control.inset({0, 0.15f * em}), faded(ink::white, 0.09f));
    const Rect inside = control.inset({0.5f * em, 0});
    if (selected) field_.draw(canvas, inside, *text, hint, secret);
    if (!selected && text->empty()) canvas.text(inside, anchor::left, faded(ink::dim, 0.6f), hint);
    if (!selected) canvas.text(inside, anchor::left, ink::white, secret ? masked(*text) : *text);
  } else if (!row.value.empty()) {
    canvas.text(control, anchor::right, selected ? ink::accent : ink::dim, row.value);
  }
  if (row.field || !row.value.empty()) area.to.x = control.from.x - 0.3f * em;
  for (std::size_t i = row.cells.size(); i-- > 0;) {
    canvas.text(area.cut_right(cell_share * whole.width()).inset({0.15f * em, 0}), anchor::right, ink::dim,
                row.cells[i], row.is_heading() ? type::caption : type::small);
  }
  canvas.text(area, anchor::left, letters, row.label,
              row.is_heading() ? type::caption : TextStyle{.scale = scale, .bold = row.is_button()});
}

Rect RowList::draw(Canvas& canvas, const Rect& area, const Rows& rows, float row_height, float scale) {
  shown_.clear();
  if (rows.empty()) return {area.from, area.from};
  select(std::min(selected_, rows.size() - 1), rows);
  const std::size_t count = std::clamp<std::size_t>(
      static_cast<std::size_t>(std::max(area.height() / row_height + 0.01f, 0.0f)), 1, rows.size());
  first_shown_ = std::min({first_shown_, selected_, rows.size() - count});
  if (selected_ >= first_shown_ + count) first_shown_ = selected_ + 1 - count;

  Rect rest = area;
  for (std::size_t i = first_shown_; i < first_shown_ + count; ++i) {
    shown_.push_back(rest.cut_top(row_height));
    draw_row(canvas, shown_.back(), rows[i], i == selected_, scale);
  }
  const Rect used{area.from, shown_.back().to};
  if (count < rows.size()) {
    const Rect rail = Rect::placed(used.at(anchor::right) + vec2(0.3f * canvas.em(), 0), anchor::left,
                                   {0.2f * canvas.em(), used.height()});
    const auto total = static_cast<float>(rows.size());
    canvas.box(rail, ink::groove);
    canvas.box({rail.at({0, static_cast<float>(first_shown_) / total}),
                rail.at({1, static_cast<float>(first_shown_ + count) / total})},
               ink::dim);
  }
  return used;
}

}  // namespace fogline
