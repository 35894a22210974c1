// Reading UTF-8 a character at a time.
#pragma once

#include <cstddef>
#include <string_view>

namespace fogline {

struct Character {
  char32_t code;
  std::size_t bytes;
};

// The text must not be empty. A malformed byte reads as NUL.
Character first_character(std::string_view text);

}  // namespace fogline
