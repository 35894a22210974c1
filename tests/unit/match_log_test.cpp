#include "server/admin/match_log.hpp"

#include <gmock/gmock.h>

#include <set>

#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::ContainsRegex;

TEST(MatchLog, FollowsARoundOfCaptureFromItsStartToItsResult) {
  const ScratchFolder folder;
  Match match;
  {
    MatchLog log(match.server);
    ASSERT_TRUE(log.open());
    match.must("mode capture; bots 6; set score_limit 1; set time_limit 0; set match_log " +
               folder.path("log"));
    std::set<MatchEvent::Type> seen;
    match.server.game.listen([&](const MatchEvent& event) { seen.insert(event.type); });
    ASSERT_TRUE(match.play_until(
        [&] { return seen.contains(MatchEvent::Type::round_ended) && seen.contains(MatchEvent::Type::kill); },
        1800));
  }
  const std::string text = folder.read("log");
  EXPECT_THAT(text, ContainsRegex(R"("format":1.\s[^}]*"event":"round","map":"alps","mode":"capture")"));
  EXPECT_THAT(text, ContainsRegex(R"("event":"kill","killer":[^,]+,"victim":"[A-Z][a-z]+".\s)"));
  EXPECT_THAT(text,
              ContainsRegex(R"("event":"capture","deed":"capture","player":"[A-Z][a-z]+","team":[12].\s)"));
  EXPECT_THAT(text,
              ContainsRegex(R"("event":"result".*"winning_team":[12],"team_scores":.(1,0|0,1).,"players":)"));
}

}  // namespace
}  // namespace fogline
