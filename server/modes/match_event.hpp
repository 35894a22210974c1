// What happens in a match, for those who log it or decide what comes next.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/protocol/messages.hpp"

namespace fogline {

struct MatchEvent {
  enum class Type : std::uint8_t {
    round_began,
    kill,         // `pilot` shot down `other`. With no `pilot`, nobody did.
    deed,         // `pilot`, if any, did what the mode calls `text`, such as "capture"
    round_ended,  // `text` is the result, and `pilot` or `team` the winner, if there is one
    break_over,   // the results have been shown, and the next round is about to begin
  };

  Type type;
  std::string text{};
  std::string pilot{};
  std::string other{};
  int team = 0;  // of `pilot`, or the winner
  // Only when a round ends.
  std::array<int, 2> team_scores{};
  std::vector<ScoreRow> rows{};  // everyone, from first place down
};

}  // namespace fogline
