#include "common/base/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::size_t shown_bytes = 40;

// from_chars, unlike strtod, ignores the locale.
template <typename T, typename... Base>
bool parse_all(std::string_view text, T& value, Base... base) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
  return error == std::errc{} && end == text.end();
}

template <typename T>
Result<T> parse_number(std::string_view text, std::string_view what, T least, T most) {
  const std::string shown = printable(text, shown_bytes);
  if (text.find(',') != std::string_view::npos) {
    return fail("{} '{}' has a comma; write numbers with a decimal point, and spaces between them", what,
                shown);
  }
  T value{};
  if (!parse_all(text.substr(text.starts_with('+') ? 1 : 0), value) || !std::isfinite(value)) {
    return fail("{} must be a {}number from {} to {}, not '{}'", what, std::is_integral_v<T> ? "whole " : "",
                least, most, shown);
  }
  if (value < least || value > most)
    return fail("{} must be from {} to {}, not {}", what, least, most, shown);
  return value + 0;  // makes -0 plain 0
}

}  // namespace

std::string Arguments::word(std::string_view what) {
  if (words_.empty()) {
    refuse(fmt::format("{} is missing", what));
    return {};
  }
  const std::string& next = words_.front();
  words_ = words_.subspan(1);
  return next;
}

float Arguments::number(std::string_view what, float least, float most) {
  const auto value = parse_number(word(what), what, least, most);
  if (!value) refuse(value.error());
  return value.value_or(least);
}

std::int64_t Arguments::integer(std::string_view what, std::int64_t least, std::int64_t most) {
  const auto value = parse_number(word(what), what, least, most);
  if (!value) refuse(value.error());
  return value.value_or(least);
}

std::size_t Arguments::choice(std::string_view what, std::span<const std::string_view> options) {
  const std::string text = word(what);
  const auto found = std::ranges::find(options, lower_case(text));
  if (found != options.end()) return found - options.begin();
  refuse(fmt::format("{} must be one of {}, not '{}'", what, fmt::join(options, ", "),
                     printable(text, shown_bytes)));
  return 0;
}

glm::vec4 Arguments::color() {
  if (words_.empty() || !words_.front().starts_with('#')) {
    if (words_.size() < 3) refuse("a colour is three or four numbers from 0 to 1, #rrggbb or #rrggbbaa");
    return {number("red", 0, 1), number("green", 0, 1), number("blue", 0, 1),
            words_.empty() ? 1 : number("alpha", 0, 1)};
  }
  const std::string text = word("the colour");
  std::uint32_t rgba = 0;
  if ((text.size() != 7 && text.size() != 9) || !parse_all(std::string_view(text).substr(1), rgba, 16)) {
    refuse(fmt::format("the colour '{}' is not #rrggbb or #rrggbbaa", printable(text, shown_bytes)));
  }
  if (text.size() == 7) rgba = rgba << 8 | 0xFF;
  return glm::vec4(rgba >> 24, rgba >> 16 & 0xFF, rgba >> 8 & 0xFF, rgba & 0xFF) / 255.0f;
}

bool Arguments::take(std::string_view keyword) {
  if (words_.empty() || lower_case(words_.front()) != keyword) return false;
  words_ = words_.subspan(1);
  return true;
}

void Arguments::refuse(std::string message) {
  if (error_.empty()) error_ = std::move(message);
}

Result<> Arguments::finish() {
  if (!words_.empty())
    refuse(fmt::format("'{}' is one word too many", printable(words_.front(), shown_bytes)));
  if (!error_.empty()) return tl::unexpected(error_);
  return {};
}

std::string number_text(float value) {
  return fmt::format("{:.7g}", value);
}

}  // namespace fogline
