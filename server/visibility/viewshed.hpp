// What one viewer can see, as the gate last found it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/visibility/lanes.hpp"
#include "server/visibility/prefetch.hpp"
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
    return std::ranges::find(occluded_.bodies, body) != occluded_.bodies.end();
  }

  // Lets a departed body's id be used again, once the client knows that it has gone.
  void release(Id id) {
    assert(!sightings_[id].in_view());
    const std::size_t index = id / block_ids;
    Block& block = blocks_[index];
    block.taken &= ~bit(id);
    if (block.taken == 0) {
      file_block(index);
    } else {
      block_sets_[index / word_blocks].with_room[static_cast<std::size_t>(block.pace)] |= block_bit(index);
    }
  }

  // Calls `visit(index)` for each lively block that is in use, and for some loose ones: those whose index,
  // modulo 64, is a bit of `loose`.
  template <typename Visit>
  [[gnu::always_inline]] void for_each_moving_block(std::uint64_t loose, Visit visit) const {
    for (std::size_t word = 0; word < block_sets_.size(); ++word) {
      const BlockSets& sets = block_sets_[word];
      for (std::uint64_t bits = sets.lively | (sets.loose & loose); bits != 0; bits &= bits - 1)
        visit(static_cast<std::uint32_t>(word * word_blocks + std::countr_zero(bits)));
    }
  }

  // Gives a body in view the lowest free id under `limit` that suits it, if there is one. Its old id stays
  // taken until it is released.
  std::optional<Id> renumber(Id from, Id limit);

  // At the next look everything departs, and only what would come into an empty view comes back. Call it when
  // the view passes to another viewer.
  void start_afresh() { afresh_ = true; }

  // Lists what the next look will read.
  void prefetch(Prefetcher& ahead) const;
  void shrink_to_fit();

 private:
  friend class Gate;

  static constexpr std::size_t paces = 3;
  static constexpr std::size_t word_blocks = 64;
  struct Traits {
    bool piloted, screen, screened;
  };
  // A bit for each of `word_blocks` blocks.
  struct BlockSets {
    std::array<std::uint64_t, paces> with_room;  // an empty block suits any pace
    std::uint64_t lively, loose;                 // and in use
  };
  // Why some bodies that are in range are hidden, in a form that is quick to check again: a ball for each.
  struct Proofs {
    std::vector<std::uint32_t> bodies;
    std::vector<Ball> balls;

    void add(std::uint32_t body, const Ball& ball) {
      bodies.push_back(body);
      balls.push_back(ball);
    }
    void resize(std::size_t size) {
      bodies.resize(size);
      balls.resize(size);
    }
  };
  // From where a look searched, and how far.
  struct Standpoint {
    vec3 eye;
    Sight::Ranges ranges_m;
  };

  static Block::Mask bit(Id id) { return static_cast<Block::Mask>(1U << id % block_ids); }

  static std::uint64_t block_bit(std::size_t index) { return std::uint64_t{1} << index % word_blocks; }

  void file_block(std::size_t index);
  std::optional<Id> free_id(Pace pace, std::size_t limit);
  std::optional<Id> any_free_id(Pace pace, std::size_t limit);
  void add_block();
  void take(Id id, std::uint32_t body, Traits traits);
  void depart(Id id);
  void trim();
  std::size_t ids_kept_for_steady() const;

  std::vector<Sighting> sightings_;
  std::vector<Block> blocks_;
  std::vector<BlockSets> block_sets_;
  std::vector<Id> arrived_;
  std::vector<Id> departed_;
  std::vector<std::uint32_t> screens_;  // the bodies in view that are, in the order that they came
  std::size_t size_ = 0;
  bool crowded_ = false;
  bool afresh_ = false;
  std::uint32_t looks_ = 0;
  std::uint32_t indexing_ = 0;  // the gate's count of them, at the last look
  std::uint32_t viewer_ = Body::nobody;
  std::optional<Standpoint> standpoint_;
  std::vector<std::uint32_t> addressed_;

  // What is in range and not in view, other than the viewer's own.
  std::vector<std::uint32_t> waiting_;  // it is tested on every tick
  Proofs occluded_;                     // the ball is solid, and stands in the way
  const Occluder* occluder_ = nullptr;
  Proofs fogged_;  // anywhere in the ball, the body is fogged from anywhere in the scope
  Sight::Scope scope_{};
};

// The part of a per-body array that a view may read. Code that holds only this cannot reach what is hidden.
template <typename T>
class Seen {
 public:
  Seen(const Viewshed& view, std::span<const T> all)
      : sightings_(view.sightings()), blocks_(view.blocks().data()), all_(all) {}

  const T& operator[](Viewshed::Id id) const {
    assert(sightings_[id].in_view());
    return all_[sightings_[id].body];
  }

  // For loops with no branch: a function of the place in a block that has something in view. A place that has
  // nothing gives the same as one that has.
  [[gnu::always_inline]] auto of_block(std::size_t block) const {
    const Viewshed::Sighting* const first = &sightings_[block * Viewshed::block_ids];
    const std::uint32_t some = first[std::countr_zero(blocks_[block].in_view)].body;
    std::array<std::uint32_t, Viewshed::block_ids> offsets;    // in bytes
    for (std::size_t lane = 0; lane < offsets.size(); ++lane)  // compilers vectorise this
      offsets[lane] = (first[lane].in_view() ? first[lane].body : some) * sizeof(T);
    return [offsets, all = std::as_bytes(all_).data()](std::size_t lane) -> const T& {
      return *reinterpret_cast<const T*>(all + offsets[lane]);
    };
  }

 private:
  std::span<const Viewshed::Sighting> sightings_;
  const Viewshed::Block* blocks_;
  std::span<const T> all_;
};

// Calls `visit(id)` for each id of a block that a mask has.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_id(std::size_t block, unsigned mask, Visit visit) {
  for_each_bit(mask, [&](std::uint32_t lane) __attribute__((always_inline)) {
    visit(static_cast<Viewshed::Id>(block * Viewshed::block_ids + lane));
  });
}

}  // namespace fogline
