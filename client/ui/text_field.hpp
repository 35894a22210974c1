// Editing one line of text. The text itself is the caller's.
#pragma once

#include <SDL_events.h>

#include <string>
#include <string_view>

#include "client/canvas/canvas.hpp"

namespace fogline {

class TextField {
 public:
  // Returns whether the event was one of editing. A secret cannot be copied out.
  bool handle(const SDL_Event& event, std::string& text, std::size_t max_bytes, bool secret = false);
  void draw(Canvas& canvas, const Rect& area, std::string_view text, std::string_view hint,
            bool secret = false) const;

  std::size_t caret(std::string_view text) const { return std::min(caret_, text.size()); }
  void insert(std::string_view more, std::string& text, std::size_t max_bytes);

 private:
  bool press(SDL_Keysym key, std::string& text, std::size_t max_bytes, bool secret);

  std::size_t caret_ = std::string::npos;  // in bytes; past the end means at the end
  std::string composing_;                  // what an input method has not yet settled
};

// A dot for each character.
std::string masked(std::string_view secret);

}  // namespace fogline
