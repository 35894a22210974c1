// What one pilot of a recording was sent. It is worked out again, by putting each moment through the server's
// own gate with that pilot's eye, velocity, fog and blips. So it is there for a bot too, as if the bot had a
// client.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "common/recording/moment.hpp"
#include "server/visibility/gate.hpp"

namespace fogline {

class ReplayedView {
 public:
  ReplayedView() = default;
  ReplayedView(const ReplayedView&) = delete;  // its viewer refers to its fog
  ReplayedView& operator=(const ReplayedView&) = delete;

  // Call it with each moment in turn. If the pilot is not there, nothing is sent.
  void look(const Moment& moment, int pilot);
  // For after a jump in time. Every entity then counts as new.
  void forget();

  // The pilot whose eye was used: another, if this one was out of the round and following them.
  int eye() const { return eye_; }
  // The rest go by slot. The client's own id for the entity, if it was sent.
  std::optional<Viewshed::Id> id_of(std::size_t slot) const { return ids_[slot]; }
  // The same for as long as the entity lasts, and never used again.
  std::uint32_t key_of(std::size_t slot) const { return bodies_[slot].serial; }
  // Of an entity that was not sent: whether it got through the fog, and only a hill withheld it.
  bool is_behind_hill(std::size_t slot) const;

 private:
  void place_bodies(const Moment& moment);
  void follow_land(const Moment& moment);

  std::unique_ptr<Gate> gate_;
  Viewshed view_;
  std::vector<Body> bodies_;
  std::vector<std::pair<std::uint32_t, Kind>> recorded_;  // what each body stands for
  std::uint32_t last_key_ = 0;
  std::vector<std::optional<Viewshed::Id>> ids_;
  int eye_ = nobody;

  std::shared_ptr<const Terrain> terrain_;
  std::shared_ptr<const Occluder> hills_;
  FogField fog_;
  std::vector<std::uint32_t> blips_;
  std::optional<Viewer> viewer_;
};

}  // namespace fogline
