// What one viewer can see, as the gate last found it.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "server/visibility/sight.hpp"

namespace fogline {

// Bodies in view have ids of the view's own, given out lowest first to the nearest first. Ids and their order
// therefore say nothing about what is hidden.
class Viewshed {
 public:
  using Id = std::uint32_t;
  static constexpr Id block_ids = 16;
  static constexpr std::size_t crowd_size = 200;

  struct Sighting {
    std::uint32_t body = 0;    // an index into the span that the gate was given
    std::uint32_t serial = 0;  // 0 if the id is not in view
    float distance2 = 0;
    bool piloted = false;
    bool screen = false;

    bool in_view() const { return serial != 0; }
  };

  // Ids come in blocks, each for bodies of one pace, so that a whole block can be passed over. The masks have
  // a bit for each id.
  struct Block {
    using Mask = std::uint16_t;
    static constexpr Mask full = UINT16_MAX;

    Mask taken = 0;  // in view, or departed and not yet released
    Mask in_view = 0;
    Mask attended = 0;
    Mask screened = 0;  // a screen could hide it
    Pace pace = Pace::lively;
  };

  std::span<const Sighting> sightings() const { return sightings_; }  // by id
  std::span<const Block> blocks() const { return blocks_; }
  std::span<const Id> arrived() const { return arrived_; }  // in the last look
  std::span<const Id> departed() const { return departed_; }
  std::size_t size() const { return size_; }
  std::size_t id_capacity() const { return sightings_.capacity(); }  // for arrays that are kept beside it

  // In a crowd, only some looks review the whole view. The others check what is lively and what is attended
  // to, and the rest may have gone or become hidden since the last sweep. Such a body must not be read.
  bool is_crowded() const { return crowded_; }
  bool is_all_current() const { return all_current_; }
  bool is_current(Id id) const {
    const Block& block = blocks_[id / block_ids];
    return (block.in_view & bit(id)) != 0 &&
           (all_current_ || block.pace == Pace::lively || (block.attended & bit(id)) != 0);
  }
  // A body is attended to from its arrival, until the sender has nothing more to say of it.
  void attend(Id id) { blocks_[id / block_ids].attended |= bit(id); }
  void ignore(Id id) { blocks_[id / block_ids].attended &= ~bit(id); }

  // Lets a departed body's id be used again, once the client knows that it has gone.
  void release(Id id) {
    assert(!sightings_[id].in_view());
    blocks_[id / block_ids].taken &= ~bit(id);
    ignore(id);
  }

  // Gives a body that is current the lowest free id under `limit` that suits it, if there is one. Its old id
  // stays taken until it is released.
  std::optional<Id> renumber(Id from, Id limit);

  // At the next look everything departs, and only what would come into an empty view comes back. Call it when
  // the view passes to another viewer.
  void start_afresh() { afresh_ = true; }

  void shrink_to_fit();

 private:
  friend class Gate;

  struct Known {
    std::uint32_t body;
    std::uint32_t serial;
  };

  static Block::Mask bit(Id id) { return static_cast<Block::Mask>(1U << id % block_ids); }

  // The search starts at block `next`, and leaves it where the next search for this pace may start.
  std::optional<Id> free_id(Pace pace, std::size_t limit, std::size_t& next);
  std::optional<Id> any_free_id(Pace pace, std::size_t limit);
  void take(Id id, const Sighting& sighting, bool screened);
  void depart(Id id);
  void trim();
  std::size_t ids_kept_for_steady() const;

  std::vector<Sighting> sightings_;
  std::vector<Block> blocks_;
  std::vector<Id> arrived_;
  std::vector<Id> departed_;
  std::vector<Known> screens_;  // those in view, in the order that they came
  std::size_t size_ = 0;
  bool crowded_ = false;
  bool afresh_ = false;
  bool all_current_ = true;
  std::uint32_t looks_ = 0;
  std::vector<Occluder::Hint> hints_;  // by the low bits of a body's index

  // From the last sweep: all that is out of view, and could come into view before the next.
  std::vector<Known> watched_;
  Sight::Scope scope_{};        // in which that holds
  std::uint32_t indexing_ = 0;  // the gate's count of them, at the last look
};

// The part of a per-body array that a view may read. Code that holds only this cannot reach what is hidden.
template <typename T>
class Seen {
 public:
  Seen(const Viewshed& view, std::span<const T> all) : view_(view), sightings_(view.sightings()), all_(all) {}

  const T& operator[](Viewshed::Id id) const {
    assert(view_.is_current(id));
    return all_[sightings_[id].body];
  }

 private:
  [[maybe_unused]] const Viewshed& view_;
  std::span<const Viewshed::Sighting> sightings_;
  std::span<const T> all_;
};

// Calls `visit(id)` for each id of a block that a mask has.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_id(std::size_t block, unsigned mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1)
    visit(static_cast<Viewshed::Id>(block * Viewshed::block_ids + std::countr_zero(mask)));
}

// The same by place in the block, for hot loops. Most blocks are full, and theirs is unrolled.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_lane(unsigned mask, Visit visit) {
  if (mask != Viewshed::Block::full) {
    for_each_id(0, mask, visit);
    return;
  }
#pragma GCC unroll 16
  for (unsigned lane = 0; lane < Viewshed::block_ids; ++lane) visit(lane);
}

}  // namespace fogline
