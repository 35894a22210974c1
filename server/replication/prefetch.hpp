// With thousands of viewers, waiting for memory is most of replication's work.
#pragma once

#include <algorithm>
#include <span>

namespace fogline {

inline constexpr std::size_t most_prefetched_blocks = 128;  // of a view; more would push out the first

// Asks for the start of an array. The processor follows a long one by itself.
template <typename T>
void prefetch_all(std::span<T> items) {
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t most_lines = 80;
  const auto bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < std::min(bytes.size(), most_lines * line_bytes); at += line_bytes)
    __builtin_prefetch(&bytes[at], 0, 2);
}

}  // namespace fogline
