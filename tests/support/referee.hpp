// Watches one client in a match, knowing all that the server knows, and notes any broken promise.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "tests/support/match.hpp"

namespace fogline {

// The closed forms, written apart from the product's own.
float reference_range_m(const Fog& fog);

// The highest fog factor at the body's centre or at a spread of points on its surface, or on the ground that
// it lights.
float brightest_factor(const Body& body, vec3 eye, const FogField& fog);

class Referee {
 public:
  Referee(Match& match, Seat& seat) : match_(match), seat_(seat) {}

  // After each tick: nothing in the client's view is past range + radius + 80 m.
  void check_view();
  // Also after each tick, for the two below.
  void record();
  // After each frame: whatever could colour a pixel is in the scene, and the fog is that of the tick being
  // drawn.
  void check_frame();

  const std::string& verdict() const { return verdict_; }  // empty, or the first fault
  int sightings = 0;  // of things that could show, so that a test can tell that it tested something
  int withheld = 0;

 private:
  struct Truth {
    Tick tick;
    std::vector<Body> bodies;
    std::vector<Kind> kinds;
    std::shared_ptr<const Published> weather;
  };

  void fault(const std::string& what);
  void check_body(const Body& body, Kind kind, double time);

  Match& match_;
  Seat& seat_;
  std::deque<Truth> history_;
  std::map<std::uint32_t, Tick> born_;  // by serial
  double stale_at_ = -1000;             // the last time at which loss left an older fog on the screen
  std::string verdict_;
};

}  // namespace fogline
