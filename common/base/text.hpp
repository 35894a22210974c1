// Small operations on text that came from a person or a peer.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace fogline {

inline constexpr std::size_t max_file_bytes = 4 << 20;

std::string lower_case(std::string_view text);  // ASCII only, in every locale
std::string_view trimmed(std::string_view text);
std::string joined(std::span<const std::string> words, std::string_view separator = " ");

// One line of valid UTF-8 with no control, invisible or direction-changing characters, cut between characters
// to `max_bytes`. It does nothing in a terminal, a log or JSON.
std::string printable(std::string_view text, std::size_t max_bytes = std::string::npos);
// The same, keeping line breaks.
std::string printable_lines(std::string_view text);

// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);

Result<std::string> read_text_file(const std::filesystem::path& path);

}  // namespace fogline
