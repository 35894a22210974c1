#include "client/ui/console_window.hpp"

#include <algorithm>
#include <ranges>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_lines = 400;
constexpr int page_lines = 8;
constexpr TextStyle line_type{.scale = 0.92f};

}  // namespace

void ConsoleWindow::print(const Notice& notice) {
  for (std::string_view text = notice.text; !text.empty();) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines_.push_front(line_of({notice.topic, printable(text.substr(0, end), 2 * max_text_bytes)}));
    if (lines_.size() > most_lines) lines_.pop_back();
    if (scrolled_ > 0) scroll(1);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

void ConsoleWindow::scroll(int lines_back) {
  const std::ptrdiff_t oldest = std::max<std::ptrdiff_t>(std::ssize(lines_) - 1, 0);
  scrolled_ = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(scrolled_) + lines_back, 0, oldest);
}

void ConsoleWindow::enter() {
  if (typed_.empty()) return;
  const bool secret = may_hold_secret(typed_);
  scrolled_ = 0;
  print({.text = "> " + (secret ? "(not shown)" : typed_)});
  if (!secret) history_.push_back(typed_);
  recalled_ = history_.size();
  run_(std::exchange(typed_, {}));
}

void ConsoleWindow::complete() {
  const std::string line = typed_.substr(0, field_.caret(typed_));
  const std::vector<std::string> options = console_.completions(line);
  const std::string more = completion_suffix(line, options);
  if (more.empty()) print({.text = joined(options, "  ")});
  field_.insert(more, typed_, max_command_bytes);
}

void ConsoleWindow::recall(bool earlier) {
  recalled_ = earlier ? std::max<std::size_t>(recalled_, 1) - 1 : std::min(recalled_ + 1, history_.size());
  typed_ = recalled_ < history_.size() ? history_[recalled_] : "";
  field_ = {};
}

void ConsoleWindow::handle(const SDL_Event& event) {
  if (event.type == SDL_MOUSEWHEEL) scroll(3 * event.wheel.y);
  if (field_.handle(event, typed_, max_command_bytes) || event.type != SDL_KEYDOWN) return;
  const SDL_Keycode key = event.key.keysym.sym;
  if (key == SDLK_RETURN || key == SDLK_KP_ENTER) enter();
  if (key == SDLK_TAB) complete();
  if (key == SDLK_UP || key == SDLK_DOWN) recall(key == SDLK_UP);
  if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN) scroll(key == SDLK_PAGEUP ? page_lines : -page_lines);
}

void ConsoleWindow::draw(Canvas& canvas) const {
  const float em = canvas.em();
  Rect area = canvas.screen().part(anchor::top, canvas.size() * vec2(1, 0.46f));
  canvas.box(area, faded(ink::night, 0.96f));
  canvas.gradient(area.cut_bottom(std::max(0.12f * em, 1.0f)), ink::accent, faded(ink::accent, 0.2f));
  Rect entry = area.cut_bottom(2 * em);
  canvas.box(entry, faded(ink::white, 0.06f));
  canvas.text(entry.cut_left(2 * em).at(anchor::centre), anchor::centre, ink::accent, ">", type::strong);
  field_.draw(canvas, entry, typed_, "Type a command, or 'help'");

  area = area.inset(vec2(0.8f, 0.3f) * em);
  const float line_height = canvas.line_height(line_type);
  for (const auto& [text, color] : lines_ | std::views::drop(scrolled_)) {
    const std::vector<std::string_view> parts = canvas.wrap(text, area.width(), line_type);
    for (const std::string_view part : parts | std::views::reverse) {
      if (area.height() < line_height) return;
      canvas.text(area.cut_bottom(line_height).from, anchor::top_left, color, part, line_type);
    }
  }
}

}  // namespace fogline
