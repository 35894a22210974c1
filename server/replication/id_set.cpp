#include "server/replication/id_set.hpp"

#include <bit>

namespace fogline {

FOGLINE_WIDE std::size_t IdSet::size() const {
  std::size_t size = 0;
  for (const Word word : words_) size += std::popcount(word);
  return size;
}

// A loop over each word's bits would end at a point that the processor cannot foresee. So several ids are
// always written, and those that were not there are written over.
FOGLINE_WIDE std::span<ViewId> IdSet::list(ViewId* out) const {
  constexpr Word last_bit = Word{1} << (word_ids - 1);
  ViewId* end = out;
  ViewId first = 0;
  for (Word word : words_) {
    ViewId* next = end;
    end += std::popcount(word);
    do {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < overrun; ++i) {
        // A plain store for each is quicker than the one vector that compilers would build.
        *static_cast<volatile ViewId*>(next + i) = first + std::countr_zero(word | last_bit);
        word &= word - 1;
      }
      next += overrun;
    } while (next < end);
    first += word_ids;
  }
  return {out, end};
}

}  // namespace fogline
