// What one viewer can see, as the gate last found it.
#pragma once

#include <algorithm>
#include <array>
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
    std::uint32_t body = Body::nobody;  // an index into the span that the gate was given

    bool in_view() const { return body != Body::nobody; }
  };

  // Ids come in blocks, each for bodies of one pace, so that a whole block can be passed over. The masks have
  // a bit for each id.
  struct Block {
    using Mask = std::uint16_t;
    static constexpr Mask full = UINT16_MAX;

    Mask taken = 0;  // in view, or departed and not yet released
    Mask in_view = 0;
    Mask piloted = 0;
    Mask screens = 0;
    Mask screened = 0;  // a screen could hide it
    Pace pace = Pace::lively;
  };

  std::span<const Sighting> sightings() const { return sightings_; }  // by id
  std::span<const Block> blocks() const { return blocks_; }
  std::span<const Id> arrived() const { return arrived_; }  // in the last look
  std::span<const Id> departed() const { return departed_; }
  std::size_t size() const { return size_; }
  std::size_t id_capacity() const { return sightings_.capacity(); }  // for arrays that are kept beside it
  bool is_crowded() const { return crowded_; }                       // as the last look began

  // The ball that was found on an earlier look may go on hiding a body for which `Gate::judge` would find
  // none.
  bool remembers_occluded(std::uint32_t body) const {
    return std::ranges::find(occluded_, body, &Proof::body) != occluded_.end();
  }

  // Lets a departed body's id be used again, once the client knows that it has gone.
  void release(Id id) {
    assert(!sightings_[id].in_view());
    blocks_[id / block_ids].taken &= ~bit(id);
    note_room(id / block_ids);
  }

  // Gives a body in view the lowest free id under `limit` that suits it, if there is one. Its old id stays
  // taken until it is released.
  std::optional<Id> renumber(Id from, Id limit);

  // At the next look everything departs, and only what would come into an empty view comes back. Call it when
  // the view passes to another viewer.
  void start_afresh() { afresh_ = true; }

  // Asks the processor for what the next look will read.
  void prefetch() const;
  void shrink_to_fit();

 private:
  friend class Gate;

  static constexpr std::size_t paces = 3;
  static constexpr std::size_t word_blocks = 64;
  struct Traits {
    bool piloted, screen, screened;
  };
  // Why a body that is in range is hidden, in a form that is quick to check again.
  struct Proof {
    std::uint32_t body;
    Ball ball;
  };

  static Block::Mask bit(Id id) { return static_cast<Block::Mask>(1U << id % block_ids); }

  // An empty block suits any pace.
  void note_room(std::size_t index) {
    const Block& block = blocks_[index];
    auto& words = with_room_[index / word_blocks];
    const std::size_t shift = index % word_blocks;
    const std::uint64_t one = std::uint64_t{1} << shift;
    for (std::uint64_t& word : words) word = (word & ~one) | std::uint64_t{block.taken == 0} << shift;
    words[static_cast<std::size_t>(block.pace)] |= std::uint64_t{block.taken != Block::full} << shift;
  }
  std::optional<Id> free_id(Pace pace, std::size_t limit);
  std::optional<Id> any_free_id(Pace pace, std::size_t limit);
  void add_block();
  void take(Id id, std::uint32_t body, Traits traits);
  void depart(Id id);
  void trim();
  std::size_t ids_kept_for_steady() const;

  std::vector<Sighting> sightings_;
  std::vector<Block> blocks_;
  std::vector<std::array<std::uint64_t, paces>> with_room_;  // a bit for each block that could take a body
  std::vector<Id> arrived_;
  std::vector<Id> departed_;
  std::vector<std::uint32_t> screens_;  // the bodies in view that are, in the order that they came
  std::size_t size_ = 0;
  bool crowded_ = false;
  bool afresh_ = false;
  std::uint32_t looks_ = 0;
  std::uint32_t indexing_ = 0;  // the gate's count of them, at the last look

  std::vector<Proof> occluded_;  // the ball is solid, and stands in the way
  const Occluder* occluder_ = nullptr;
  std::vector<Proof> fogged_;  // anywhere in the ball, the body is fogged from anywhere in the scope
  Sight::Scope scope_{};
};

// The part of a per-body array that a view may read. Code that holds only this cannot reach what is hidden.
template <typename T>
class Seen {
 public:
  Seen(const Viewshed& view, std::span<const T> all) : sightings_(view.sightings()), all_(all) {}

  const T& operator[](Viewshed::Id id) const {
    assert(sightings_[id].in_view());
    return all_[sightings_[id].body];
  }

 private:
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
