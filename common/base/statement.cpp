#include "common/base/statement.hpp"

#include <algorithm>
#include <optional>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view no_break_space =
    "\xC2\xA0";  // comes along when commands are copied from a web page

class LineParser {
 public:
  LineParser(std::vector<Statement>& statements, int line) : statements_(statements), line_(line) {}

  Result<> parse(std::string_view text) {
    if (text.size() > max_line_bytes) return fail("the line is over the limit of {} bytes", max_line_bytes);
    if (text.find('\0') != std::string_view::npos) return fail("this is not UTF-8 text; save it as UTF-8");
    if (trimmed(text).starts_with('#')) return {};
    bool in_quotes = false;
    while (!text.empty() && (in_quotes || !text.starts_with("//"))) {
      const char c = text[0];
      std::size_t length = 1;
      if (in_quotes && text.starts_with("\"\"")) {
        *word_ += c;
        length = 2;
      } else if (c == '"') {
        in_quotes = !in_quotes;
        begin_word();
      } else if (in_quotes) {
        *word_ += c;
      } else if (c == ';') {
        end_statement();
      } else if (c == ' ' || c == '\t') {
        end_word();
      } else if (text.starts_with(no_break_space)) {
        end_word();
        length = no_break_space.size();
      } else {
        begin_word();
        *word_ += c;
      }
      text.remove_prefix(length);
    }
    if (in_quotes) return fail("a double quote is not closed");
    end_statement();
    return {};
  }

 private:
  void begin_word() {
    if (!word_) word_.emplace();
  }

  void end_word() {
    if (word_) words_.push_back(std::move(*word_));
    word_.reset();
  }

  void end_statement() {
    end_word();
    if (!words_.empty()) statements_.push_back({std::exchange(words_, {}), line_});
  }

  std::vector<Statement>& statements_;
  int line_;
  std::vector<std::string> words_;
  std::optional<std::string> word_;
};

}  // namespace

Result<std::vector<Statement>> parse_statements(std::string_view text, std::string_view origin) {
  std::vector<Statement> statements;
  for (int line = 1; !text.empty(); ++line) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (const auto parsed = LineParser(statements, line).parse(text.substr(0, end)); !parsed) {
      return tl::unexpected(located(origin, line, parsed.error()));
    }
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return statements;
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
