// What one client believes of how the entities in its view move. Steady ones need nothing kept.
//
// For each id there is the motion that was last sent, from which the client extrapolates. Once that is known
// to have arrived it is also the baseline. Only while it is on its way, or lost, is an older baseline held
// apart. All of it lies in a few arrays, since a tick reads it for every client, and each page of memory
// costs time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/protocol/motion_lanes.hpp"
#include "server/replication/slot.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

using BlockMotions = MotionLanes<Viewshed::block_ids>;

class Beliefs {
 public:
  void resize(std::size_t blocks);
  // Call as an id of the block is given out.
  void set_pace(std::size_t block, Pace pace) {
    if (has(block) != (pace != Pace::steady)) [[unlikely]]
      toggle(block);
  }
  // Gives back the room that a larger view took.
  void shrink(const Viewshed& view, std::span<Slot> slots);

  bool has(std::size_t block) const { return places_[block] != nowhere; }
  const BlockMotions& sent(std::size_t block) const { return sent_[places_[block]]; }
  [[gnu::always_inline]] void set_sent(ViewId id, const Motion& motion) {
    sent_[places_[id / Viewshed::block_ids]].set(id % Viewshed::block_ids, motion);
  }

  // The baseline, which is held apart from now on, until `let_go`. A later call can move it, unless `reserve`
  // has made room.
  [[gnu::always_inline]] Motion& hold_baseline(ViewId id, Slot& slot) {
    if (slot.held == 0) {
      if (free_held_.empty()) [[unlikely]]
        reserve(1);
      slot.held = free_held_.back() & Slot::most_held;
      free_held_.pop_back();
      sent(id / Viewshed::block_ids).get(id % Viewshed::block_ids, held_[slot.held - 1]);
    }
    return held_[slot.held - 1];
  }
  void reserve(std::size_t baselines);
  [[gnu::always_inline]] void let_go(Slot& slot) {
    if (slot.held != 0) free_held_.push_back(slot.held);
    slot.held = 0;
  }

  void prefetch_lists(Prefetcher& ahead) const;
  void prefetch_held(Prefetcher& ahead) const { ahead.add_all(std::span(held_)); }

 private:
  static constexpr std::uint16_t nowhere = UINT16_MAX;
  static_assert(max_view_ids / Viewshed::block_ids < nowhere);

  void toggle(std::size_t block);

  std::vector<std::uint16_t> places_;  // in `sent_`, by block
  std::vector<BlockMotions> sent_;
  std::vector<std::uint16_t> free_places_;
  std::vector<Motion> held_;  // by `Slot::held`, less one
  std::vector<std::uint32_t> free_held_;
};

}  // namespace fogline
