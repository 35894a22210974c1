#include "common/base/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <numeric>
#include <system_error>
#include <vector>

#include "common/base/utf8.hpp"

namespace fogline {
namespace {

bool is_printable(char32_t code) {
  // Controls, zero-width marks, line separators and direction overrides, surrogates, and beyond Unicode.
  constexpr std::array<std::pair<char32_t, char32_t>, 10> unprintable{{{0, 0x1F},
                                                                       {0x7F, 0x9F},
                                                                       {0x61C, 0x61C},
                                                                       {0x200B, 0x200B},
                                                                       {0x200E, 0x200F},
                                                                       {0x2028, 0x202E},
                                                                       {0x2060, 0x206F},
                                                                       {0xD800, 0xDFFF},
                                                                       {0xFEFF, 0xFEFF},
                                                                       {0x110000, 0x1FFFFF}}};
  return std::ranges::none_of(unprintable,
                              [&](auto span) { return code >= span.first && code <= span.second; });
}

std::string keep_printable(std::string_view text, std::size_t max_bytes, bool keep_lines) {
  std::string kept;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (kept.size() + bytes > max_bytes) break;
    if (is_printable(code) || (keep_lines && code == '\n')) {
      kept += text.substr(0, bytes);
    } else if (code == '\t' || code == '\n') {
      kept += ' ';
    }
    text.remove_prefix(bytes);
  }
  return kept;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(last.begin(), last.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
    before.swap(last);
    last.swap(row);
  }
  return last.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
  return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::string printable(std::string_view text, std::size_t max_bytes) {
  return keep_printable(text, max_bytes, false);
}

std::string printable_lines(std::string_view text) {
  return keep_printable(text, std::string::npos, true);
}

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates) {
  const std::string typed = lower_case(word.substr(0, 64));
  std::optional<std::string> best;
  std::size_t least = 2 + typed.size() / 4;
  for (const std::string& candidate : candidates) {
    const bool abbreviates = typed.size() >= 3 && candidate.starts_with(typed);
    const std::size_t distance = abbreviates ? 1 : edit_distance(typed, lower_case(candidate));
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

Result<std::string> read_text_file(const std::filesystem::path& path) {
  // Only a regular file has a size, which also keeps a pipe or a device from holding up the reader.
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) return fail("cannot read {}: {}", path.string(), error.message());
  if (size > max_file_bytes)
    return fail("{} is over the limit of {} MiB", path.string(), max_file_bytes >> 20);
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    return fail("cannot read {}: {}", path.string(), std::generic_category().message(errno));
  }
  return text;
}

}  // namespace fogline
