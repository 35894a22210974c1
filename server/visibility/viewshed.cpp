#include "server/visibility/viewshed.hpp"

#include <algorithm>
#include <utility>

namespace fogline {

// Puts a block in the sets that it now belongs to.
void Viewshed::file_block(std::size_t index) {
  const Block& block = blocks_[index];
  BlockSets& sets = block_sets_[index / word_blocks];
  const auto set = [&](std::uint64_t& word, bool value) {
    word = (word & ~block_bit(index)) | (value ? block_bit(index) : 0);
  };
  for (std::uint64_t& word : sets.with_room) set(word, block.taken == 0);
  set(sets.with_room[static_cast<std::size_t>(block.pace)], block.taken != Block::full);
  set(sets.lively, block.taken != 0 && block.pace == Pace::lively);
  set(sets.loose, block.taken != 0 && block.pace == Pace::loose);
}

std::optional<Viewshed::Id> Viewshed::free_id(Pace pace, std::size_t limit) {
  std::size_t block = blocks_.size();
  for (std::size_t i = 0; i < block_sets_.size(); ++i) {
    const std::uint64_t word = block_sets_[i].with_room[static_cast<std::size_t>(pace)];
    if (word == 0) continue;
    block = i * word_blocks + std::countr_zero(word);
    break;
  }
  const bool is_new = block == blocks_.size();
  const auto id = static_cast<Id>(block * block_ids + (is_new ? 0 : std::countr_one(blocks_[block].taken)));
  if (id >= limit) return std::nullopt;
  if (is_new) add_block();
  blocks_[block].pace = pace;
  return id;
}

[[gnu::noinline]] void Viewshed::add_block() {
  blocks_.emplace_back();
  block_sets_.resize(std::max(block_sets_.size(), (blocks_.size() - 1) / word_blocks + 1));
  // Doubling would leave a third of a full server's memory unused.
  if (sightings_.size() == sightings_.capacity())
    sightings_.reserve((blocks_.size() + blocks_.size() / 4 + 2) * block_ids);
  sightings_.resize(blocks_.size() * block_ids);
}

// For a view that has run out of blocks. A block may be looked at more often than some of its bodies need,
// but a steady one cannot begin to be: the sender has kept nothing to compare its bodies with.
std::optional<Viewshed::Id> Viewshed::any_free_id(Pace pace, std::size_t limit) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    Block& block = blocks_[i];
    const auto id = static_cast<Id>(i * block_ids + std::countr_one(block.taken));
    if (block.taken == Block::full || block.pace == Pace::steady || id >= limit) continue;
    block.pace = std::min(block.pace, pace);
    file_block(i);
    return id;
  }
  return std::nullopt;
}

std::size_t Viewshed::ids_kept_for_steady() const {
  std::size_t ids = 0;
  for (const Block& block : blocks_)
    ids += block.pace == Pace::steady && block.taken != 0 ? block_ids - std::popcount(block.taken) : 0;
  return ids;
}

void Viewshed::take(Id id, std::uint32_t body, Traits traits) {
  Block& block = blocks_[id / block_ids];
  const auto set = [&](Block::Mask& mask, bool value) {
    mask = (mask & ~bit(id)) | unsigned{value} << id % block_ids;
  };
  block.taken |= bit(id);
  block.in_view |= bit(id);
  set(block.piloted, traits.piloted);
  set(block.screens, traits.screen);
  set(block.screened, traits.screened);
  if (block.taken == bit(id)) {
    file_block(id / block_ids);
  } else {
    block_sets_[id / block_ids / word_blocks].with_room[static_cast<std::size_t>(block.pace)] &=
        ~(block.taken == Block::full ? block_bit(id / block_ids) : 0);
  }
  sightings_[id] = {body};
}

void Viewshed::depart(Id id) {
  Block& block = blocks_[id / block_ids];
  if ((block.screens & bit(id)) != 0) std::erase(screens_, sightings_[id].body);
  sightings_[id] = {};
  block.in_view &= ~bit(id);
  departed_.push_back(id);
  --size_;
}

std::optional<Viewshed::Id> Viewshed::renumber(Id from, Id limit) {
  assert(sightings_[from].in_view());
  const std::optional<Id> to = free_id(blocks_[from / block_ids].pace, limit);
  if (!to) return std::nullopt;
  Block& old = blocks_[from / block_ids];
  const auto has = [&](Block::Mask mask) { return (mask & bit(from)) != 0; };
  take(*to, std::exchange(sightings_[from], {}).body,
       {has(old.piloted), has(old.screens), has(old.screened)});
  old.in_view &= ~bit(from);
  return to;
}

void Viewshed::trim() {
  while (!blocks_.empty() && blocks_.back().taken == 0) {
    blocks_.back() = {.taken = Block::full, .pace = Pace::steady};  // which is in no set
    file_block(blocks_.size() - 1);
    blocks_.pop_back();
  }
  sightings_.resize(blocks_.size() * block_ids);
}

void Viewshed::prefetch(Prefetcher& ahead) const {
  ahead.add_all(blocks());
  ahead.add_all(sightings());
  ahead.add_all(std::span(block_sets_));
  for (const auto* list :
       {&arrived_, &departed_, &screens_, &addressed_, &waiting_, &occluded_.bodies, &fogged_.bodies})
    ahead.add_all(std::span(*list));
  ahead.add_all(std::span(occluded_.balls));
  ahead.add_all(std::span(fogged_.balls));
}

void Viewshed::shrink_to_fit() {
  sightings_.shrink_to_fit();
  blocks_.shrink_to_fit();
  arrived_.shrink_to_fit();
  departed_.shrink_to_fit();
}

}  // namespace fogline
