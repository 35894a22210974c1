#include "server/replication/beliefs.hpp"

#include <algorithm>
#include <utility>

namespace fogline {
namespace {

// Doubling would leave a third of a full server's memory unused.
std::size_t with_room(std::size_t size) {
  return size + size / 4 + 1;
}

}  // namespace

void Beliefs::resize(std::size_t blocks) {
  for (std::size_t block = blocks; block < places_.size(); ++block) set_pace(block, Pace::steady);
  places_.resize(blocks, nowhere);
}

void Beliefs::toggle(std::size_t block) {
  if (has(block)) {
    free_places_.push_back(std::exchange(places_[block], nowhere));
  } else if (free_places_.empty()) {
    places_[block] = static_cast<std::uint16_t>(sent_.size());
    if (sent_.size() == sent_.capacity()) sent_.reserve(with_room(sent_.size()));
    sent_.emplace_back();
  } else {
    places_[block] = free_places_.back();
    free_places_.pop_back();
  }
}

void Beliefs::reserve(std::size_t baselines) {
  if (free_held_.size() >= baselines) return;
  const std::size_t size = held_.size() + baselines - free_held_.size();
  if (size > held_.capacity()) held_.reserve(with_room(size));
  while (held_.size() < size) {
    held_.emplace_back();
    free_held_.push_back(held_.size());
  }
}

void Beliefs::shrink(const Viewshed& view, std::span<Slot> slots) {
  constexpr std::size_t spare_blocks = 4;
  constexpr std::size_t spare_baselines = 64;
  for (std::size_t block = 0; block < places_.size(); ++block) {
    if (view.blocks()[block].taken == 0) set_pace(block, Pace::steady);
  }
  if (free_places_.size() > sent_.size() / 4 + spare_blocks) {
    std::vector<BlockMotions> packed;
    packed.reserve(with_room(sent_.size() - free_places_.size()));
    for (std::uint16_t& place : places_) {
      if (place != nowhere) packed.push_back(sent_[std::exchange(place, packed.size())]);
    }
    sent_ = std::move(packed);
    free_places_ = std::vector<std::uint16_t>();
  }
  if (free_held_.size() > held_.size() / 2 + spare_baselines) {
    std::vector<Motion> packed;
    for (Slot& slot : slots) {
      if (slot.held == 0) continue;
      packed.push_back(held_[slot.held - 1]);
      slot.held = packed.size() & Slot::most_held;
    }
    held_ = std::move(packed);
    free_held_ = std::vector<std::uint32_t>();
  }
}

void Beliefs::prefetch_lists(Prefetcher& ahead) const {
  ahead.add_all(std::span(places_));
  ahead.add_all(std::span(free_held_));
}

}  // namespace fogline
