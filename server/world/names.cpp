#include "server/world/names.hpp"

#include <algorithm>

#include "common/base/syntax.hpp"
#include "common/base/text.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::uint64_t suffixes_tried_in_turn = 16;

// An admin types a name as `status` shows it, so what counts is the first word that the console makes of it:
// `kick 3 ducks` and `ban "192.0.2.9"` would both hit somebody else.
bool passes_for_number_or_address(std::string name) {
  std::erase(name, '"');
  const std::string_view typed = trimmed(name);
  const std::string_view word =
      typed.substr(0, std::min(typed.find_first_of(" ;"), typed.find(no_break_space)));
  return word.find_first_not_of("0123456789./:+-#") == std::string_view::npos &&
         (word.empty() || word.find_first_of(digits) != std::string_view::npos);
}

std::string with_suffix(std::string_view base, const std::string& suffix) {
  return std::string(trimmed(printable(base, max_name_bytes - suffix.size()))) + suffix;
}

}  // namespace

bool is_player_number(std::string_view word) {
  return word.find_first_not_of(digits) == std::string_view::npos;
}

std::string free_name(std::string_view wanted, const std::function<bool(const std::string&)>& is_taken,
                      std::uint64_t names_given) {
  const std::string base(trimmed(printable(wanted)));
  std::string suffix;
  // After a few tries the suffix skips ahead, which spares a crowd of namesakes a long search each.
  for (std::uint64_t n = 2;; n = n == suffixes_tried_in_turn ? std::max(n, names_given) + 1 : n + 1) {
    // Judged with its suffix, which can itself make a number of a name by pushing out its last letter.
    std::string name = with_suffix(base, suffix);
    if (passes_for_number_or_address(name)) name = with_suffix("pilot" + base, suffix);
    // Chat from `console` is the admin's.
    if (const std::string key = lower_case(name); key != "console" && !is_taken(key)) return name;
    suffix = std::to_string(n);
  }
}

}  // namespace fogline
