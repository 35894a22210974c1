// What is drawn over a recording: whose view it is, the timeline, and the keys.
#pragma once

#include <SDL_events.h>

#include <optional>

#include "client/ui/feed.hpp"
#include "client/ui/rows.hpp"
#include "client/ui/screening.hpp"

namespace fogline {

class WatchScreen {
 public:
  explicit WatchScreen(RunCommand run) : run_(std::move(run)) {}

  // The pointer's events must be in pixels. Returns true for one that worked the timeline.
  bool handle(const SDL_Event& event);
  // `replies` are the program's own, and not the recording's.
  void draw(Canvas& canvas, const Screening& screening, const Keys::Labels& keys, const Feed& replies,
            double now_s);
  // For a frame in which it is not drawn, so that it takes no clicks.
  void hide() { *this = WatchScreen(std::move(run_)); }

 private:
  void draw_timeline(Canvas& canvas, Rect area, const Playback& playback);
  void draw_tooltip(Canvas& canvas, const Playback& playback, float above) const;

  RunCommand run_;
  Rect button_;  // as last drawn
  Rect track_;
  vec2 pointer_{-1};
  bool dragging_ = false;
  std::optional<float> wanted_share_;  // many moves of the pointer in a frame make one seek
};

void draw_watch_scores(Canvas& canvas, const Screening& screening);
void draw_watch_help(Canvas& canvas, const Keys::Labels& keys);

}  // namespace fogline
