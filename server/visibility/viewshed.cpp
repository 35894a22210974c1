#include "server/visibility/viewshed.hpp"

#include <algorithm>

namespace fogline {

std::optional<Viewshed::Id> Viewshed::free_id(Pace pace, std::size_t limit, std::size_t& next) {
  const auto suits = [&](const Block& block) {
    return block.taken == 0 || (block.pace == pace && block.taken != Block::full);
  };
  while (next < blocks_.size() && !suits(blocks_[next])) ++next;
  const auto id =
      static_cast<Id>(next * block_ids + (next < blocks_.size() ? std::countr_one(blocks_[next].taken) : 0));
  if (id >= limit) return std::nullopt;
  if (next == blocks_.size()) {
    blocks_.emplace_back();
    // Doubling would leave a third of a full server's memory unused.
    if (sightings_.size() == sightings_.capacity())
      sightings_.reserve((blocks_.size() + blocks_.size() / 4 + 2) * block_ids);
    sightings_.resize(blocks_.size() * block_ids);
  }
  blocks_[next].pace = pace;
  return id;
}

// For a view that has run out of blocks. A block may be looked at more often than some of its bodies need,
// but a steady one cannot begin to be: the sender has kept nothing to compare its bodies with.
std::optional<Viewshed::Id> Viewshed::any_free_id(Pace pace, std::size_t limit) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    Block& block = blocks_[i];
    const auto id = static_cast<Id>(i * block_ids + std::countr_one(block.taken));
    if (block.taken == Block::full || block.pace == Pace::steady || id >= limit) continue;
    if (pace < block.pace && !all_current_) continue;  // its bodies would count as current
    block.pace = std::min(block.pace, pace);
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

void Viewshed::take(Id id, const Sighting& sighting, bool screened) {
  Block& block = blocks_[id / block_ids];
  block.taken |= bit(id);
  block.in_view |= bit(id);
  block.attended |= bit(id);
  block.screened = screened ? block.screened | bit(id) : block.screened & ~bit(id);
  sightings_[id] = sighting;
}

// Where it went is not kept, not even as a distance.
void Viewshed::depart(Id id) {
  const Sighting sighting = std::exchange(sightings_[id], {});
  if (sighting.screen)
    std::erase_if(screens_, [&](Known screen) { return screen.serial == sighting.serial; });
  blocks_[id / block_ids].in_view &= ~bit(id);
  departed_.push_back(id);
  --size_;
}

std::optional<Viewshed::Id> Viewshed::renumber(Id from, Id limit) {
  assert(is_current(from));
  std::size_t next = 0;
  const std::optional<Id> to = free_id(blocks_[from / block_ids].pace, limit, next);
  if (!to) return std::nullopt;
  take(*to, std::exchange(sightings_[from], {}), (blocks_[from / block_ids].screened & bit(from)) != 0);
  blocks_[from / block_ids].in_view &= ~bit(from);
  return to;
}

void Viewshed::trim() {
  while (!blocks_.empty() && blocks_.back().taken == 0) blocks_.pop_back();
  sightings_.resize(blocks_.size() * block_ids);
}

void Viewshed::shrink_to_fit() {
  sightings_.shrink_to_fit();
  blocks_.shrink_to_fit();
  arrived_.shrink_to_fit();
  departed_.shrink_to_fit();
  watched_.shrink_to_fit();
}

}  // namespace fogline
