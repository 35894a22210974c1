#include "common/base/syntax.hpp"

#include <array>
#include <utility>

#include "common/base/lines.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

// The length of the one blank that the text starts with, or 0.
std::size_t blank_bytes(std::string_view text) {
  if (text.starts_with(no_break_space)) return no_break_space.size();
  return text.starts_with(' ') || text.starts_with('\t') ? 1 : 0;
}

// Nobody ever sees a password again, so nobody would notice that it had lost a part or gained a comment. Each
// mark that might be either the password's or the language's therefore has the whole line refused.
class LineParser {
 public:
  LineParser(std::vector<Statement>& statements, int line, Syntax syntax)
      : statements_(statements), line_(line), syntax_(syntax) {}

  Result<> parse(std::string_view text) {
    if (text.size() > max_line_bytes) return fail("the line is over the limit of {} bytes", max_line_bytes);
    if (auto checked = check_utf8(text); !checked) return checked;
    for (rest_ = text; !rest_.empty() && !unclear_password_;) {
      if (rest_.starts_with('"')) {
        read_quoted();
      } else if (rest_.starts_with(';')) {
        read_semicolon();
      } else if (blank_bytes(rest_) > 0) {
        read_blanks();
      } else if (!skip_slash_comment() && !skip_hash_comment()) {
        read_character();
      }
    }
    if (unclear_password_) {
      return fail(
          "it is unclear where the password ends, so nothing on this line was run; put the whole password in "
          "double quotes, with \"\" for a quote inside it");
    }
    if (open_quote_) return fail("a double quote is not closed");
    end_statement();
    return {};
  }

 private:
  void read_quoted() {
    if (word_) doubt(words_.size());
    if (!word_) word_.emplace();
    rest_.remove_prefix(1);
    while (!rest_.empty() && (rest_[0] != '"' || rest_.starts_with("\"\""))) {
      *word_ += rest_[0];
      rest_.remove_prefix(rest_[0] == '"' ? 2 : 1);
    }
    open_quote_ = rest_.empty();
    if (!open_quote_) rest_.remove_prefix(1);
    after_quote_ = true;
  }

  // `password; next` plainly ends a command, but `pass;word` and `password;` do not.
  void read_semicolon() {
    rest_.remove_prefix(1);
    if (!after_quote_ && (blank_bytes(rest_) == 0 || trimmed(rest_).empty())) doubt(words_.size());
    end_statement();
  }

  void read_blanks() {
    const std::string_view start = rest_;
    while (blank_bytes(rest_) > 0) rest_.remove_prefix(blank_bytes(rest_));
    one_space_before_ = start.size() == rest_.size() + 1 && start[0] == ' ';
    end_word();
  }

  bool skip_slash_comment() {
    if (!rest_.starts_with("//") || (word_ && !after_quote_ && syntax_ != Syntax::values)) return false;
    // With no value before it, `//abc` is more likely the password than a comment.
    if (!word_ && blank_bytes(rest_.substr(2)) == 0 && password_at() == words_.size()) doubt(words_.size());
    rest_ = {};
    return true;
  }

  // Colours start with `#`, and so does the 1 in `Server #1`. A key is called `#`, too.
  bool skip_hash_comment() {
    if (!rest_.starts_with('#') || word_) return false;
    const std::string_view after = rest_.substr(1);
    const bool alone = blank_bytes(after) > 0 && !trimmed(after).empty();
    const bool is_value = syntax_ == Syntax::values && words_.size() == 1;
    const bool comment =
        (words_.empty() && first_on_line_) || (alone && !is_value && syntax_ != Syntax::typed);
    if (!words_.empty() && !(comment && after_quote_)) doubt(alone ? words_.size() : words_.size() - 1);
    if (comment) rest_ = {};
    return comment;
  }

  void read_character() {
    if (word_ && after_quote_) doubt(words_.size());
    // The words of a passphrase are joined by single spaces.
    if (!word_ && !words_.empty() && !one_space_before_) doubt(words_.size() - 1);
    if (!word_) word_.emplace();
    *word_ += rest_[0];
    rest_.remove_prefix(1);
    after_quote_ = false;
  }

  std::optional<std::size_t> password_at() const {
    if (syntax_ == Syntax::values) return std::nullopt;
    std::vector<std::string> start;  // two words decide it
    for (std::size_t i = 0; i < 2 && i < words_.size(); ++i) start.push_back(words_[i]);
    if (word_) start.push_back(*word_);
    return password_position(start);
  }

  // The word at this index may not be what was meant, which matters if it is part of a password.
  void doubt(std::size_t index) {
    const std::optional<std::size_t> position = password_at();
    if (position && index >= *position) unclear_password_ = true;
  }

  void end_word() {
    if (word_) words_.push_back(std::move(*word_));
    word_.reset();
  }

  void end_statement() {
    end_word();
    if (!words_.empty()) statements_.push_back({std::exchange(words_, {}), line_});
    first_on_line_ = false;
    after_quote_ = false;
  }

  std::vector<Statement>& statements_;
  int line_;
  Syntax syntax_;
  std::string_view rest_;
  std::vector<std::string> words_;
  std::optional<std::string> word_;
  bool first_on_line_ = true;
  bool after_quote_ = false;  // nothing but blanks has come since a closing quote
  bool one_space_before_ = false;
  bool open_quote_ = false;
  bool unclear_password_ = false;
};

}  // namespace

Result<std::vector<Statement>> parse_statements(std::string_view text, std::string_view origin,
                                                Syntax syntax) {
  std::vector<Statement> statements;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    if (const auto parsed = LineParser(statements, ++number, syntax).parse(line_content(line)); !parsed)
      return tl::unexpected(located(origin, number, parsed.error()));
  }
  return statements;
}

std::optional<std::size_t> password_position(Words words) {
  // Slips count too: `logn secret` and `set password=secret` are as private as what they were meant to be.
  const std::array<std::string, 4> names{"login", "password", "op_password", "rcon_password"};
  const std::array<std::string, 1> set{"set"};
  const std::size_t index = words.size() > 1 && nearest(words[0], set) ? 1 : 0;
  if (words.empty() || !nearest(name_in(words[index]), std::span(names).subspan(index))) return std::nullopt;
  return name_in(words[index]) == words[index] ? index + 1 : index;
}

std::string_view name_in(std::string_view word) {
  return word.substr(0, word.find('='));
}

}  // namespace fogline
