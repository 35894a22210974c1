// With thousands of viewers, waiting for memory is much of the work.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace fogline {

// Asks for the cache line that a value starts in.
template <typename T>
[[gnu::always_inline]] inline void prefetch_line(const T& value) {
  __builtin_prefetch(&value);
  asm volatile("");  // or GCC takes a loop that only prefetches for one that does nothing, and deletes it
}

// Memory that will be needed soon. A processor drops most of a burst of prefetches, so it is listed here in
// pieces, and loops that are busy with other things ask for one piece on each pass. The last added goes
// first.
class Prefetcher {
 public:
  // Only the start of a long array, since the processor follows the rest by itself.
  template <typename T>
  [[gnu::always_inline]] void add_all(std::span<T> items) {
    constexpr std::size_t piece_bytes = probes * line_bytes;
    const auto* first = reinterpret_cast<const char*>(items.data());
    std::size_t bytes = std::min(items.size_bytes(), most_array_bytes);
    for (; bytes >= piece_bytes; first += piece_bytes, bytes -= piece_bytes) add_piece(first, line_bytes);
    if (bytes > 0) add_piece(first, (bytes - 1) / (probes - 1));
  }

  [[gnu::always_inline]] void step() {
    if (count_ == 0) return;
    const Piece piece = pieces_[--count_];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < probes; ++i) __builtin_prefetch(piece.first + i * piece.spacing);
  }
  void finish() {
    while (count_ > 0) step();
  }

 private:
  static constexpr std::size_t probes = 4;  // in a piece
  static constexpr std::size_t line_bytes = 64;
  static constexpr std::size_t most_array_bytes = 256 * line_bytes;
  struct Piece {
    const char* first;
    std::size_t spacing;
  };

  void add_piece(const char* first, std::size_t spacing) {
    if (count_ < pieces_.size()) pieces_[count_++] = {first, spacing};
  }

  unsigned count_ = 0;
  std::array<Piece, 512> pieces_{};  // more would push the first out of the cache
};

}  // namespace fogline
