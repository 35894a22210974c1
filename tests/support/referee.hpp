// Watches one client in a match, knowing all that the server knows, and notes any broken promise.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "tests/support/reference.hpp"

namespace fogline {

// After each tick it checks that nothing hidden is in the client's view, and that the rate's limit holds.
// After each frame it checks that what has left the view leaves the scene within a second, that the fog is
// that of the tick being drawn, and that whatever could colour a pixel is in the scene, solid and in its
// place.
//
// It follows each entity from the server's serial, through the view's id, to the scene's key, so one craft
// can never pass for another.
class Referee {
 public:
  // Connects a client, and plays until it is flying.
  Referee(Match& match, std::string name, LinkQuality link = {});
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee() { seat.referee = {}; }

  const std::string& verdict() const { return verdict_; }  // empty, or the first fault
  // The pilot's craft as the client draws it, or null.
  const SceneEntity* drawn(const Pilot& pilot) const;

  Seat& seat;
  bool within_budget = true;  // of the link and the rate. Beyond it, things may arrive late.
  // So that a test can tell that it tested something.
  int sightings = 0;
  int withheld = 0;
  int departures = 0;

 private:
  using Serial = std::uint32_t;
  struct Truth {
    Tick tick;
    std::vector<Body> bodies;
    std::vector<Kind> kinds;
    std::vector<Serial> view;  // by id
    std::shared_ptr<const Published> weather;
  };
  struct Life {
    Tick born;
    Tick last_in_view = -1;
    Tick may_fade_until = 0;
  };

  void fault(const std::string& what);
  void after_tick();
  void check_rate();
  void after_snapshot(const Replica::News& news);
  void after_frame();
  void check_arrivals(const Truth& now, const Truth& next, double time);
  void check_body(const Body& body, Kind kind, double time);
  Tick ticks(double seconds) const;

  Match& match_;
  std::deque<Truth> history_;
  std::unordered_map<Serial, Life> lives_;
  std::vector<Serial> serials_{0};  // by key, which the client counts up from 1
  std::unordered_map<Serial, const SceneEntity*> drawn_;
  std::deque<std::size_t> rate_used_;
  int placements_ = -1;
  std::optional<Tick> first_fog_;
  Tick placed_at_ = 0;
  std::string verdict_;
};

}  // namespace fogline
