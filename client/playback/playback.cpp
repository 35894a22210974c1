#include "client/playback/playback.hpp"

#include <algorithm>
#include <tuple>

namespace fogline {
namespace {

// The gate keeps what it has let in for a while, so a seek starts this many moments early to give it that
// past.
constexpr int run_up_moments = 90;
// One call passes no more entities than this through the gate. A vast world then plays slowly, and holds
// nothing up.
constexpr std::size_t most_work = 1 << 20;
constexpr std::size_t most_notices = 16;

int pilot_to_follow(const Moment& moment, const std::string& wanted) {
  const auto order = [&](int number) {
    const ScoreRow& row = moment.pilots[number].card->row;
    return std::pair(row.name != wanted, row.is_bot);
  };
  int best = nobody;
  for (int number = 0; number < std::ssize(moment.pilots); ++number) {
    if (moment.pilots[number].card && (best == nobody || order(number) < order(best))) best = number;
  }
  return best;
}

}  // namespace

void Playback::pass(const Moment& moment, int index) {
  followed_ = pilot_to_follow(moment, wanted_);
  view_.look(moment, followed_);
  for (const Notice& notice : moment.notices)
    notices_.push_back({index * recording_.heading().moment_s(), notice});
  while (notices_.size() > most_notices) notices_.pop_front();
}

void Playback::read_ahead() {
  ahead_ =
      recording_.moment(std::min(index_ + 1, last())).map([&](const Moment* moment) { next_ = *moment; });
}

Result<> Playback::advance(double elapsed_s) {
  if (paused) return {};
  position_ += elapsed_s * speed / recording_.heading().moment_s();
  for (std::size_t work = 0; position_ >= index_ + 1 && ahead_ && !at_end();) {
    std::swap(now_, next_);
    pass(now_, ++index_);
    read_ahead();
    work += now_.entities.size() + now_.pilots.size();
    if (work > most_work || now_.land != next_.land) position_ = index_;
  }
  if (ahead_ && !at_end()) return {};
  position_ = index_;
  paused = true;
  return ahead_ ? recording_.ending() : ahead_;
}

Result<> Playback::seek(double time_s) {
  // Rounding must not put a time that names a moment just before it.
  const double position = std::clamp<double>(time_s / recording_.heading().moment_s() + 1e-6, 0, last());
  const int index = static_cast<int>(position);
  view_.forget();
  notices_.clear();
  ++jumps_;
  for (int early = std::max(index - run_up_moments, recording_.start_of_chunk_before(index)); early < index;
       ++early) {
    const Result<const Moment*> moment = recording_.moment(early);
    if (!moment) break;
    if ((index - early) * (*moment)->entities.size() <= most_work) pass(**moment, early);
  }
  const Result<const Moment*> moment = recording_.moment(index);
  if (moment) {
    now_ = **moment;
    index_ = index;
    position_ = position;
    read_ahead();
  } else {
    view_.forget();
    notices_.clear();
  }
  pass(now_, index_);
  return moment.map([](const Moment*) {});
}

void Playback::follow(int pilot) {
  if (now_.pilot(pilot) == nullptr) return;
  wanted_ = now_.pilot(pilot)->card->row.name;
  std::ignore = seek(time_s());  // if the file has since been spoilt, playing on will say so
}

int Playback::pilot_after(int steps) const {
  const int count = static_cast<int>(now_.pilots.size());
  int number = followed_;
  for (int tried = 0; tried < count; ++tried) {
    number = (number + count + steps) % count;
    if (now_.pilot(number) != nullptr) return number;
  }
  return nobody;
}

}  // namespace fogline
