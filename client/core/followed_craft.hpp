// Another pilot's craft, for a client that is sent their view. It cannot be predicted, so it is played back
// as late as everything else is.
#pragma once

#include <deque>

#include "client/core/feedback.hpp"
#include "client/core/scene.hpp"
#include "common/protocol/snapshot.hpp"

namespace fogline {

class FollowedCraft {
 public:
  // Give it every own state, so that a switch of view falls on the same tick for the eye as for what it sees.
  void add(Tick tick, const OwnState& state);
  bool is_active() const { return !states_.empty() && states_.back().state.followed; }

  // Moves on to a time in ticks, and returns what happened to the pilot on the way.
  Feedback advance(double time);
  // These are as of that time.
  const OwnState& status() const { return states_.front().state; }
  void draw(double time, SceneEntity& own) const;

 private:
  struct Stamped {
    Tick tick;
    OwnState state;
  };

  std::deque<Stamped> states_;
};

// Places a craft that is a share of the way from one state to the next.
void place_between(const Craft& from, const Craft& to, float share, SceneEntity& entity);

}  // namespace fogline
