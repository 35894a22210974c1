// Where the console language differs by what it is read from, and how it guards passwords.
#pragma once

#include <cstdint>
#include <optional>

#include "common/base/statement.hpp"

namespace fogline {

// It comes along when commands are copied from a web page, and parts words as a space does.
inline constexpr std::string_view no_break_space = "\xC2\xA0";

// Each starts a comment wherever the one before it does.
enum class Syntax : std::uint8_t {
  typed,   // at `#` first on a line, and at `//` first in a word, which leaves links whole
  script,  // also at a `#` that stands alone before more text
  values,  // also at `//` inside a word. Stored maps, presets and settings rely on this.
};

Result<std::vector<Statement>> parse_statements(std::string_view text, std::string_view origin,
                                                Syntax syntax);

// Where the password is, or would come, if these words start a command that takes one or a slip for such a
// command.
std::optional<std::size_t> password_position(Words words);

// The name in `name=value`. What follows may be a password, so it is never repeated.
std::string_view name_in(std::string_view word);

}  // namespace fogline
