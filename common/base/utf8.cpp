#include "common/base/utf8.hpp"

#include <array>
#include <bit>

namespace fogline {

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t bytes = std::countl_one(lead);
  if (bytes == 0) return {lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {0, 1};
  char32_t code = lead & (0x7FU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0) != 0x80) return {0, 1};
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> shortest{0, 0, 0x80, 0x800, 0x10000};
  return {code < shortest[bytes] ? 0 : code, bytes};
}

}  // namespace fogline
