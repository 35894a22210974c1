// A set of one view's ids, as a bit for each, which is quick to go through in order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/protocol/snapshot.hpp"

namespace fogline {

class IdSet {
 public:
  using Word = std::uint64_t;
  static constexpr ViewId word_ids = 64;

  // Any past the new end are removed.
  void resize(std::size_t ids) {
    words_.resize((ids + word_ids - 1) / word_ids);
    if (ids % word_ids != 0) remove(ids, ~Word{0});
  }

  // Bit N of `ids` stands for `first` + N. They must not run past a multiple of `word_ids`.
  void add(ViewId first, Word ids = 1) { words_[first / word_ids] |= ids << first % word_ids; }
  void remove(ViewId first, Word ids = 1) { words_[first / word_ids] &= ~(ids << first % word_ids); }

  std::size_t size() const;
  std::span<const Word> words() const { return words_; }

  // Lists the ids in order. `out` needs room for `overrun` more than there are.
  static constexpr std::size_t overrun = 4;
  std::span<ViewId> list(ViewId* out) const;

 private:
  std::vector<Word> words_;
};

}  // namespace fogline
