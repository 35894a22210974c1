#include "common/base/statement.hpp"

#include <algorithm>

#include "common/base/syntax.hpp"
#include "common/base/text.hpp"

namespace fogline {

Result<std::vector<Statement>> parse_statements(std::string_view text, std::string_view origin) {
  return parse_statements(text, origin, origin.empty() ? Syntax::typed : Syntax::script);
}

std::string located(std::string_view origin, int line, std::string_view message) {
  return origin.empty() ? std::string(message) : fmt::format("{}:{}: {}", origin, line, message);
}

std::string quoted(Words words) {
  std::vector<std::string> spelled;
  for (const std::string& word : words) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](char c) {
      return c > ' ' && c < 0x7F && c != '"' && c != ';' && c != '/' && c != '#';
    });
    std::string& text = spelled.emplace_back();
    for (const char c : word) text.append(c == '"' ? 2 : 1, c);
    if (!plain) text = fmt::format("\"{}\"", text);
  }
  return joined(spelled);
}

}  // namespace fogline
