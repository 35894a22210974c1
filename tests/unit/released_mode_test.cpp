// A mode that was built against a released header, which must run in every later release.
#include <gmock/gmock.h>

#include "tests/support/match.hpp"

namespace fogline {
namespace {

TEST(Released, AModeForHeaderOneGetsEveryImportAndEveryCall) {
  Match match;
  Seat& ada = match.join("ada");
  match.must("bots 1; mode " FOGLINE_BUILD_DIR "/tests/survey" FOGLINE_MODE_EXTENSION);
  const auto comes_to_hear = [&](const char* text) {
    return match.play_until([&] { return ada.was_told(text); }, 20);
  };
  EXPECT_TRUE(comes_to_hear("ada at 2000 has 80; 1 of team 2 at -250; fog 998 0.75 0.75; rules 1 9 4; 1 1"));

  match.must("teleport 1 0 300 0");
  EXPECT_TRUE(comes_to_hear("crashed 1"));
  const Scoreboard& board = ada.session().scoreboard();
  EXPECT_EQ(std::tie(board.headline, board.own.team, board.own.score, board.own.deaths),
            std::tuple("Survey", 1, 7, 3));
  EXPECT_GT(board.ends_at, 0);

  match.must("teleport 1 0 2010 -60");
  ada.stick.fire = true;
  EXPECT_TRUE(comes_to_hear("0 hit 1"));
  match.must("bots 0");
  EXPECT_TRUE(comes_to_hear("left 1"));
}

}  // namespace
}  // namespace fogline
