#include "client/ui/text_field.hpp"

#include <SDL_clipboard.h>

#include <algorithm>
#include <memory>

#include "client/ui/theme.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

bool starts_unit(std::string_view text, std::size_t at, bool word) {
  return word ? text[at - 1] == ' ' && text[at] != ' ' : !continues_character(text[at]);
}

// To the start of the character or the word before, and to the start of the next.
std::size_t step_back(std::string_view text, std::size_t at, bool word) {
  if (at > 0) --at;
  while (at > 0 && !starts_unit(text, at, word)) --at;
  return at;
}

std::size_t step_on(std::string_view text, std::size_t at, bool word) {
  if (at < text.size()) ++at;
  while (at < text.size() && !starts_unit(text, at, word)) ++at;
  return at;
}

}  // namespace

std::string masked(std::string_view secret) {
  std::string dots;
  for (const char byte : secret) dots += continues_character(byte) ? "" : "•";
  return dots;
}

void TextField::insert(std::string_view more, std::string& text, std::size_t max_bytes) {
  const std::string kept = printable(more, max_bytes - std::min(text.size(), max_bytes));
  caret_ = caret(text);
  text.insert(caret_, kept);
  caret_ += kept.size();
}

bool TextField::press(SDL_Keysym key, std::string& text, std::size_t max_bytes, bool secret) {
  // AltGr arrives as Ctrl and Alt on some systems, and types.
  const bool ctrl = (key.mod & KMOD_CTRL) != 0 && (key.mod & KMOD_ALT) == 0;
  const std::size_t at = caret(text);
  if (key.sym == SDLK_LEFT) {
    caret_ = step_back(text, at, ctrl);
  } else if (key.sym == SDLK_RIGHT) {
    caret_ = step_on(text, at, ctrl);
  } else if (key.sym == SDLK_HOME || key.sym == SDLK_END) {
    caret_ = key.sym == SDLK_HOME ? 0 : text.size();
  } else if (key.sym == SDLK_BACKSPACE) {
    caret_ = step_back(text, at, ctrl);
    text.erase(caret_, at - caret_);
  } else if (key.sym == SDLK_DELETE) {
    text.erase(at, step_on(text, at, ctrl) - at);
  } else if (ctrl && key.sym == SDLK_v) {
    const std::unique_ptr<char, decltype(&SDL_free)> pasted(SDL_GetClipboardText(), SDL_free);
    insert(trimmed(pasted.get()), text, max_bytes);
  } else if (ctrl && (key.sym == SDLK_c || key.sym == SDLK_x || key.sym == SDLK_u)) {
    if (!secret && key.sym != SDLK_u) SDL_SetClipboardText(text.c_str());
    if (key.sym != SDLK_c) text.clear();
  } else {
    return key.sym == SDLK_SPACE;
  }
  return true;
}

bool TextField::handle(const SDL_Event& event, std::string& text, std::size_t max_bytes, bool secret) {
  if (event.type == SDL_KEYDOWN) return press(event.key.keysym, text, max_bytes, secret);
  if (event.type != SDL_TEXTINPUT && event.type != SDL_TEXTEDITING) return false;
  composing_ = event.type == SDL_TEXTEDITING ? printable(event.edit.text) : "";
  if (event.type == SDL_TEXTINPUT) insert(event.text.text, text, max_bytes);
  return true;
}

void TextField::draw(Canvas& canvas, const Rect& area, std::string_view text, std::string_view hint,
                     bool secret) const {
  std::string before = std::string(text.substr(0, caret(text))) + composing_;
  std::string after(text.substr(caret(text)));
  if (secret) std::tie(before, after) = std::pair(masked(before), masked(after));
  // A long line scrolls, a few characters at a time, so that the caret stays in sight.
  while (!before.empty() && canvas.width(before) > area.width() - 2 * canvas.em()) {
    for (int dropped = 0; dropped < 8; ++dropped) before.erase(0, step_on(before, 0, false));
  }
  const std::string shown = canvas.shortened(before + after, area.width());
  canvas.text(area, anchor::left, shown.empty() ? faded(ink::dim, 0.6f) : ink::white,
              shown.empty() ? hint : shown);
  const Rect mark = Rect::placed(area.at(anchor::left) + vec2(canvas.caret(shown, before.size()), 0),
                                 anchor::right, {std::max(canvas.em() / 10, 1.0f), canvas.line_height()});
  canvas.box(mark, ink::accent);
  // An input method puts its list of candidates here.
  SDL_Rect place{static_cast<int>(mark.from.x), static_cast<int>(mark.from.y), 1,
                 static_cast<int>(mark.height())};
  SDL_SetTextInputRect(&place);
}

}  // namespace fogline
