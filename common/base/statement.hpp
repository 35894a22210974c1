// The console language's grammar: text in, statements of words out.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"

namespace fogline {

inline constexpr std::size_t max_line_bytes = 16'384;

using Words = std::span<const std::string>;

struct Statement {
  std::vector<std::string> words;  // never empty
  int line = 0;
};

// Statements end at a newline or `;`. Double quotes group words, and two inside them stand for one. Text with
// an `origin` is read as a script, and its errors start with `origin:line:`. Text with none is read as typed.
// syntax.hpp says what starts a comment in each.
Result<std::vector<Statement>> parse_statements(std::string_view text, std::string_view origin = {});

// Prefixes a message with where its statement stands, if that is in a file.
std::string located(std::string_view origin, int line, std::string_view message);

// Text that parses back to exactly these words.
std::string quoted(Words words);

}  // namespace fogline
