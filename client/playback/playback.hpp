// A recording as it plays: where it has got to, how fast it goes, and whom it follows.
#pragma once

#include <deque>
#include <string>

#include "client/playback/replayed_view.hpp"
#include "common/recording/recording.hpp"

namespace fogline {

inline constexpr float slowest_speed = 0.1f;
inline constexpr float fastest_speed = 8;

class Playback {
 public:
  struct TimedNotice {
    double time_s;
    Notice notice;
  };

  // Nothing else is valid until a `seek` has succeeded.
  explicit Playback(Recording recording) : recording_(std::move(recording)) {}

  // At the end it pauses. Damage pauses it too, at the last good moment, and is the error.
  Result<> advance(double elapsed_s);
  // The time is kept within the recording. If that part is damaged, it stays where it was.
  Result<> seek(double time_s);
  // While that pilot is not in the match, another is followed, and a person sooner than a bot.
  void follow(int pilot);
  int pilot_after(int steps) const;

  const Recording& recording() const { return recording_; }
  double time_s() const { return position_ * recording_.heading().moment_s(); }
  double length_s() const { return last() * recording_.heading().moment_s(); }
  bool at_end() const { return index_ == last(); }
  int jumps() const { return jumps_; }  // counts seeks and changes of pilot

  // The time lies a `share` of the way from one moment to the next.
  const Moment& now() const { return now_; }
  const Moment& next() const { return ahead_ ? next_ : now_; }
  float share() const { return static_cast<float>(position_ - index_); }
  double tick() const {
    return static_cast<double>(now_.tick) + share() * static_cast<double>(recording_.heading().stride);
  }

  int followed() const { return followed_; }  // `nobody` only in an empty match
  const ReplayedView& view() const { return view_; }
  const std::deque<TimedNotice>& notices() const { return notices_; }  // the last few

  bool paused = false;
  float speed = 1;

 private:
  int last() const { return recording_.moments() - 1; }
  void pass(const Moment& moment, int index);
  void read_ahead();

  Recording recording_;
  double position_ = 0;  // in moments
  int index_ = 0;
  int jumps_ = 0;
  Moment now_;
  Moment next_;
  Result<> ahead_;  // whether the next moment could be read
  std::string wanted_;
  int followed_ = nobody;
  ReplayedView view_;
  std::deque<TimedNotice> notices_;
};

}  // namespace fogline
