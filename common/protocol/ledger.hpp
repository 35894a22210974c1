// What each unsettled datagram said. Server and client each keep one, and so arrive at the same baselines.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "common/protocol/snapshot.hpp"

namespace fogline {

class Ledger {
 public:
  struct Entry {
    Motion motion;
    ViewId id;
  };

  struct Datagram {
    std::int64_t sequence;
    std::size_t first_entry;  // counted from the first ever added
  };

  void open(std::int64_t sequence) { datagrams_.push_back({sequence, dropped_ + entries_.size()}); }
  [[gnu::always_inline]] Entry& add(ViewId id, const Motion& motion, std::uint32_t tick) {
    Entry& entry = entries_.emplace_back(Entry{motion, id});
    entry.motion.tick = tick;
    return entry;
  }

  // Calls `settle(sequence, entries)` for each datagram up to `last`, oldest first, and forgets them.
  template <typename Settle>
  void settle_through(std::int64_t last, Settle settle) {
    std::size_t count = 0;
    for (; count < datagrams_.size() && datagrams_[count].sequence <= last; ++count) {
      settle(datagrams_[count].sequence, entries_of(count));
    }
    settled_ = start(count);
    datagrams_.erase(datagrams_.begin(), datagrams_.begin() + static_cast<std::ptrdiff_t>(count));
    // A client that reports late has a long ledger, which must not all be moved on every tick.
    if (settled_ < entries_.size() / 16) return;
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(settled_));
    dropped_ += std::exchange(settled_, 0);
  }

  // Gives back the room that a burst took.
  void shrink() {
    constexpr std::size_t spare_entries = 256;
    if (entries_.capacity() > 4 * entries_.size() + spare_entries) entries_.shrink_to_fit();
  }

  std::span<const Entry> entries() const { return std::span(entries_).subspan(settled_); }
  std::span<const Entry> entries_of(std::size_t datagram) const {  // counted from the oldest unsettled
    return std::span(entries_).subspan(start(datagram), start(datagram + 1) - start(datagram));
  }
  std::span<const Datagram> datagrams() const { return datagrams_; }

 private:
  std::size_t start(std::size_t datagram) const {
    return datagram < datagrams_.size() ? datagrams_[datagram].first_entry - dropped_ : entries_.size();
  }

  std::vector<Datagram> datagrams_;
  std::vector<Entry> entries_;
  std::size_t settled_ = 0;  // entries at the front that are waiting to be dropped
  std::size_t dropped_ = 0;
};

}  // namespace fogline
