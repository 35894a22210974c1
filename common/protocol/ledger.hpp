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
    std::uint32_t id_and_record;  // packed, so that an entry is half a cache line

    ViewId id() const { return id_and_record >> 2; }
    Record record() const { return static_cast<Record>(id_and_record & 3); }
  };

  struct Datagram {
    std::int64_t sequence;
    std::size_t first_entry;  // counted from the first ever added
  };

  void open(std::int64_t sequence) { datagrams_.push_back({sequence, dropped_ + entries_.size()}); }
  [[gnu::always_inline]] Entry& add(Record record, ViewId id, const Motion& motion, std::uint32_t tick) {
    Entry& entry = entries_.emplace_back();
    entry.motion = motion;
    entry.motion.tick = tick;
    entry.id_and_record = id << 2 | static_cast<std::uint32_t>(record);
    return entry;
  }

  // Calls `settle(sequence, entries)` for each datagram up to `last`, oldest first, and forgets them.
  template <typename Settle>
  void settle_through(std::int64_t last, Settle settle) {
    std::size_t count = 0;
    for (; count < datagrams_.size() && datagrams_[count].sequence <= last; ++count) {
      settle(datagrams_[count].sequence,
             std::span(entries_).subspan(start(count), start(count + 1) - start(count)));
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
