// Pilots without clients who really play: they chase and shoot each other, and use every tool.
#pragma once

#include "tests/support/match.hpp"

namespace fogline {

class Brawl {
 public:
  // They keep to a ball, and are put back in it when they stray or respawn elsewhere.
  Brawl(Match& match, int count, Ball ring, std::uint64_t seed);

  void steer();  // before a tick
  void herd();   // before it is published

  std::vector<Pilot*> pilots;
  bool uses_tools = true;  // those that are pressed
  // What they have done, so that a test can tell that they played.
  int shots = 0;
  ToolSet used;
  int respawns = 0;
  int fog_crossings = 0;  // into or out of the layer or a bank

 private:
  struct Before {
    bool alive = true;
    bool in_fog = false;
    std::uint8_t reload = 0;
  };

  World& world_;
  const Weather& weather_;
  Ball ring_;
  Random random_;
  std::vector<Before> before_;
};

}  // namespace fogline
