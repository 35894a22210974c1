// A list of rows that the mouse, the keys and a gamepad all work. Every menu is one. A page describes its
// rows afresh for each event and each frame, so it holds no widgets.
#pragma once

#include <SDL_events.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/ui/text_field.hpp"

namespace fogline {

// The menus act only by running console commands.
using RunCommand = std::function<void(std::string)>;

struct Row {
  struct Slider {
    float share;
    float step;
    std::function<void(float share)> set;
    std::function<void()> let_go{};
  };
  struct Field {
    std::string* text;
    std::size_t max_bytes;
    std::string_view hint{};
    bool secret = false;
  };

  std::string label;
  std::string value{};
  std::string note{};  // shown under the list while the row is selected
  std::function<void()> choose{};
  std::function<void(int by)> step{};
  std::optional<Slider> slider{};
  std::optional<Field> field{};
  std::vector<std::string> cells{};  // the columns of a table, after the label

  bool is_heading() const { return !choose && !step && !slider && !field; }
  bool is_button() const { return choose && !field && value.empty() && cells.empty(); }
};

using Rows = std::vector<Row>;

// Steps round a list of names.
Row choice_row(std::string label, std::string& value, std::vector<std::string> names, std::string note = {});
Row choice_row(std::string label, int& index, std::span<const std::string_view> names, std::string note = {});
Row number_row(std::string label, int& value, int most, std::string note = {});
Row slider_row(std::string label, std::string text, float& value, float least, float most,
               bool logarithmic = false);

class RowList {
 public:
  explicit RowList(std::size_t selected = 0) : selected_(selected) {}

  // The pointer's events must be in the canvas's pixels. Returns false for one that asks to go back.
  bool handle(const SDL_Event& event, const Rows& rows);
  // Rows that do not fit scroll. Returns the part of the area that it used.
  Rect draw(Canvas& canvas, const Rect& area, const Rows& rows, float row_height, float scale = 1);

  const Row* selected(const Rows& rows) const { return selected_ < rows.size() ? &rows[selected_] : nullptr; }
  bool typing() const { return typing_; }
  bool covers(vec2 point) const { return row_at(point).has_value(); }

 private:
  enum class Move : std::uint8_t { none, up, down, left, right, choose, back };

  Move move_of(const SDL_Event& event);
  void select(std::size_t index, const Rows& rows);
  void walk(int by, const Rows& rows, bool wrap);
  void point(const SDL_Event& event, const Rows& rows);
  void click(vec2 at, const Row& row, const Rect& area);
  std::optional<std::size_t> row_at(vec2 point) const;
  void draw_row(Canvas& canvas, Rect area, const Row& row, bool selected, float scale) const;

  std::size_t selected_;
  std::size_t first_shown_ = 0;
  std::vector<Rect> shown_;  // where the rows were last drawn
  TextField field_;
  bool typing_ = false;
  bool dragging_ = false;
  std::array<int, 2> stick_{};  // which way a gamepad's left stick is pushed, on each axis
};

// Within a row: where its value stands, and where its slider runs.
Rect control_of(const Rect& row);
Rect track_of(const Rect& row);

}  // namespace fogline
