#include "client/ui/rows.hpp"

#include <SDL_gamecontroller.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fogline {
namespace {

constexpr float slider_steps = 20;

std::size_t stepped(std::ptrdiff_t index, int by, std::ptrdiff_t count) {
  return static_cast<std::size_t>((index + by + count) % count);
}

void slide(const Row& row, float share, bool let_go) {
  row.slider->set(std::clamp(share, 0.0f, 1.0f));
  if (let_go && row.slider->let_go) row.slider->let_go();
}

}  // namespace

Row choice_row(std::string label, std::string& value, std::vector<std::string> names, std::string note) {
  return {.label = std::move(label),
          .value = value,
          .note = std::move(note),
          .step = [&value, names = std::move(names)](int by) {
            if (names.empty()) return;
            const auto now = std::ranges::find(names, value);
            value = now == names.end() ? names.front()
                                       : names[stepped(now - names.begin(), by, std::ssize(names))];
          }};
}

Row choice_row(std::string label, int& index, std::span<const std::string_view> names, std::string note) {
  return {.label = std::move(label),
          .value = std::string(names[index]),
          .note = std::move(note),
          .step = [&index, count = std::ssize(names)](int by) {
            index = static_cast<int>(stepped(index, by, count));
          }};
}

Row number_row(std::string label, int& value, int most, std::string note) {
  return {.label = std::move(label),
          .value = std::to_string(value),
          .note = std::move(note),
          .step = [&value, most](int by) { value = std::clamp(value + by, 0, std::max(most, value)); }};
}

Row slider_row(std::string label, std::string text, float& value, float least, float most, bool logarithmic) {
  const float share =
      logarithmic ? std::log(value / least) / std::log(most / least) : (value - least) / (most - least);
  const auto set = [&value, least, most, logarithmic](float to) {
    const float exact = logarithmic ? least * std::pow(most / least, to) : std::lerp(least, most, to);
    value = std::clamp(std::round(exact * 100) / 100, least, most);
  };
  return {.label = std::move(label),
          .value = std::move(text),
          .slider = Row::Slider{share, 1 / slider_steps, set}};
}

RowList::Move RowList::move_of(const SDL_Event& event) {
  struct Binding {
    Move move;
    SDL_Scancode key;
    SDL_GameControllerButton button = SDL_CONTROLLER_BUTTON_INVALID;
  };
  constexpr std::array<Binding, 10> bindings{
      {{Move::up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
       {Move::down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
       {Move::left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
       {Move::right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
       {Move::choose, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A},
       {Move::back, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B},
       {Move::choose, SDL_SCANCODE_KP_ENTER},
       {Move::choose, SDL_SCANCODE_SPACE},
       {Move::down, SDL_SCANCODE_TAB},
       {Move::back, SDL_SCANCODE_AC_BACK}}};
  for (const auto& [move, key, button] : bindings) {
    if (event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == button) return move;
    if (event.type != SDL_KEYDOWN || event.key.keysym.scancode != key) continue;
    if (key == SDL_SCANCODE_TAB && (event.key.keysym.mod & KMOD_SHIFT) != 0) return Move::up;
    return event.key.repeat != 0 && move >= Move::choose ? Move::none : move;
  }
  if (event.type != SDL_CONTROLLERAXISMOTION || event.caxis.axis > SDL_CONTROLLER_AXIS_LEFTY)
    return Move::none;
  // A push counts once, and the stick must come well back before it counts again.
  int& was = stick_[event.caxis.axis];
  const float push = static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX;
  const int way = std::abs(push) < (was == 0 ? 0.6f : 0.3f) ? 0 : static_cast<int>(std::copysign(1, push));
  if (std::exchange(was, way) == way || way == 0) return Move::none;
  if (event.caxis.axis == SDL_CONTROLLER_AXIS_LEFTX) return way < 0 ? Move::left : Move::right;
  return way < 0 ? Move::up : Move::down;
}

void RowList::select(std::size_t index, const Rows& rows) {
  if (std::exchange(selected_, index) != index) field_ = {};
  typing_ = rows[index].field.has_value();
}

void RowList::walk(int by, const Rows& rows, bool wrap) {
  std::size_t index = selected_;
  for (std::size_t tried = 0; tried < rows.size(); ++tried) {
    if (!wrap && index + by >= rows.size()) return;
    index = stepped(static_cast<std::ptrdiff_t>(index), by, std::ssize(rows));
    if (rows[index].is_heading()) continue;
    select(index, rows);
    return;
  }
}

std::optional<std::size_t> RowList::row_at(vec2 point) const {
  const auto found = std::ranges::find_if(shown_, [&](const Rect& row) { return row.contains(point); });
  return found == shown_.end() ? std::nullopt : std::optional(first_shown_ + (found - shown_.begin()));
}

void RowList::click(vec2 at, const Row& row, const Rect& area) {
  const Rect control = control_of(area);
  if (row.slider) {
    dragging_ = control.contains(at);
  } else if (row.step) {
    row.step(control.contains(at) && at.x < control.at(anchor::centre).x ? -1 : 1);
  } else if (row.choose && !row.field) {
    row.choose();
  }
}

void RowList::point(const SDL_Event& event, const Rows& rows) {
  const bool moved = event.type == SDL_MOUSEMOTION;
  if (!moved && event.button.button != SDL_BUTTON_LEFT) return;
  const vec2 at = moved ? vec2(event.motion.x, event.motion.y) : vec2(event.button.x, event.button.y);
  const auto index = row_at(at);
  if (!dragging_ && index && *index < rows.size() && !rows[*index].is_heading()) {
    // A nudge of the mouse must not take the keyboard from a field.
    if (!moved || !typing_) select(*index, rows);
    if (event.type == SDL_MOUSEBUTTONDOWN) click(at, rows[*index], shown_[*index - first_shown_]);
  }
  if (!dragging_) return;
  dragging_ = event.type != SDL_MOUSEBUTTONUP;
  if (const Row* row = selected(rows); row != nullptr && row->slider && !shown_.empty()) {
    const Rect track = track_of(shown_.front());
    slide(*row, (at.x - track.from.x) / track.width(), !dragging_);
  }
}

bool RowList::handle(const SDL_Event& event, const Rows& rows) {
  if (rows.empty()) return true;
  select(std::min(selected_, rows.size() - 1), rows);
  const Row& row = rows[selected_];
  if (row.field && field_.handle(event, *row.field->text, row.field->max_bytes, row.field->secret))
    return true;
  if (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
    point(event, rows);
  if (event.type == SDL_MOUSEWHEEL && event.wheel.y != 0) walk(event.wheel.y > 0 ? -1 : 1, rows, false);

  const Move move = move_of(event);
  const int by = move == Move::up || move == Move::left ? -1 : 1;
  const bool sideways = move == Move::left || move == Move::right;
  if (move == Move::up || move == Move::down) {
    walk(by, rows, true);
  } else if (move == Move::choose && row.choose) {
    row.choose();
  } else if ((sideways || move == Move::choose) && row.step) {
    row.step(by);
  } else if (sideways && row.slider) {
    slide(row, row.slider->share + static_cast<float>(by) * row.slider->step, true);
  }
  return move != Move::back;
}

}  // namespace fogline
