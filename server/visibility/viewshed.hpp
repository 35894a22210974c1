// What one viewer can see, as the gate last found it.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "server/visibility/occluder.hpp"

namespace fogline {

// Bodies in view have ids of the view's own, given out lowest first to the nearest first. Ids and their order
// therefore say nothing about what is hidden.
class Viewshed {
 public:
  using Id = std::uint32_t;

  struct Sighting {
    std::uint32_t body = 0;    // an index into the span that the gate was given
    std::uint32_t serial = 0;  // 0 if the id is not in view
    float distance2 = 0;
    bool taken = false;  // in view, or departed and not yet released
    bool piloted = false;

    bool in_view() const { return serial != 0; }
  };

  std::span<const Sighting> sightings() const { return sightings_; }  // by id
  std::span<const Id> arrived() const { return arrived_; }            // in the last look
  std::span<const Id> departed() const { return departed_; }
  std::size_t size() const { return size_; }

  // Lets a departed body's id be used again, once the client knows that it has gone.
  void release(Id id) {
    assert(!sightings_[id].in_view());
    sightings_[id].taken = false;
  }

  // Gives a body that is in view an id that is free. Its old one stays taken until it is released.
  void renumber(Id from, Id to) {
    assert(sightings_[from].in_view() && !sightings_[to].taken);
    sightings_[to] = std::exchange(sightings_[from], {.taken = true});
  }

  void shrink_to_fit() {
    sightings_.shrink_to_fit();
    arrived_.shrink_to_fit();
    departed_.shrink_to_fit();
  }

 private:
  friend class Gate;

  // Where it went is not kept, not even as a distance.
  void depart(Sighting& sighting) {
    sighting = {.taken = true};
    departed_.push_back(static_cast<Id>(&sighting - sightings_.data()));
    --size_;
  }

  std::vector<Sighting> sightings_;
  std::vector<Id> arrived_;
  std::vector<Id> departed_;
  std::size_t size_ = 0;
  std::uint32_t looks_ = 0;
  std::vector<Occluder::Hint> hints_;  // by the low bits of a body's index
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

}  // namespace fogline
