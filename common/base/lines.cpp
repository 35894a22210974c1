#include "common/base/lines.hpp"

#include <algorithm>
#include <locale>
#include <string>

namespace fogline {

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string_view line_content(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return line.substr(0, line.find_first_of("\r\n"));
}

void end_last_line(std::string& text) {
  if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r')) text += '\n';
}

Result<> check_utf8(std::string_view line) {
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const std::u8string bytes(line.begin(), line.end());
  std::mbstate_t state{};
  const int valid_bytes = utf8.length(state, bytes.data(), bytes.data() + bytes.size(), bytes.size());
  // No text holds a NUL, though it is valid.
  if (valid_bytes == std::ssize(line) && line.find('\0') == std::string_view::npos) return {};
  return fail("this is not UTF-8 text; save it as UTF-8");
}

}  // namespace fogline
