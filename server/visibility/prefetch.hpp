// With thousands of viewers, waiting for memory is much of the work.
#pragma once

#include <algorithm>
#include <span>

namespace fogline {

// Asks for the cache line that a value starts in.
template <typename T>
[[gnu::always_inline]] inline void prefetch_line(const T& value) {
  __builtin_prefetch(&value);
  asm volatile("");  // or GCC takes a loop that only prefetches for one that does nothing, and deletes it
}

// Asks for the start of an array. The processor follows a long one by itself.
template <typename T>
void prefetch_all(std::span<T> items) {
  constexpr std::size_t line_bytes = 64;
  constexpr std::size_t most_bytes = 192 * line_bytes;
  const auto bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < std::min(bytes.size(), most_bytes); at += line_bytes)
    prefetch_line(bytes[at]);
}

}  // namespace fogline
