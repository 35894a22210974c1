// What is played next: the rotation, votes, and the weather's cycle.
#include <gmock/gmock.h>

#include "tests/support/community.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(Rotation, GoesRoundItsMapsModesAndWeatherOnNext) {
  Community match;
  EXPECT_THAT(match.run("next"), StartsWith("error: the rotation is empty"));
  match.must("rotation add Islands dogfight peasoup; rotation add canyons freeflight");
  Seat& ada = match.join_as("ada", 1);
  EXPECT_EQ(match.run("next"), "now playing dogfight on islands in peasoup");
  EXPECT_EQ(match.playing(), "dogfight on islands");
  EXPECT_EQ(match.run("fog"), Community("fog preset peasoup").run("fog"));
  EXPECT_EQ(match.ask(ada, "rotation"), "islands dogfight peasoup\ncanyons freeflight (next)");
  match.must("next; next");
  EXPECT_EQ(match.playing(), "dogfight on islands");
  EXPECT_EQ(fate_of(match, ada), "playing");
}

TEST(Rotation, RefusesAnEntryThatCouldNotBeLoaded) {
  Community match;
  for (const char* entry :
       {"mars dogfight", "alps chess", "alps dogfight smoke", "alps ./dogfight.so", "alps", R"("" "")"})
    EXPECT_THAT(match.run(std::string("rotation add ") + entry), StartsWith("error:")) << entry;
  EXPECT_EQ(match.run("rotation"), "the rotation is empty");
}

TEST(Rotation, MovesOnOnceTheResultsHaveBeenShown) {
  Community match("mode dogfight; bots 2; set time_limit 0.05");
  match.must("rotation add islands hunt");
  Seat& ada = match.join_as("ada", 1);
  ASSERT_TRUE(match.play_until([&] { return ada.was_told("next: hunt on islands"); }, 20));
  match.play(4);
  EXPECT_EQ(match.playing(), "dogfight on alps");
  EXPECT_TRUE(match.play_until([&] { return match.playing() == "hunt on islands"; }, 10));
}

TEST(Rotation, DoesNotStopAtAModeWithoutRounds) {
  Community match("set time_limit 0.1");
  match.must("rotation add canyons freeflight; rotation add islands dogfight; next");
  match.play(5);
  EXPECT_EQ(match.playing(), "freeflight on canyons");
  match.play(2);
  EXPECT_EQ(match.playing(), "dogfight on islands");
}

struct VotesTest : testing::Test {
  Community match{"bots 9"};
  Seat& ada = match.join_as("ada", 1);
  Seat& bo = match.join_as("bo", 2);
  Seat& cy = match.join_as("cy", 3);
};

TEST_F(VotesTest, PassWithMoreThanHalfOfThePeople) {
  EXPECT_EQ(match.ask(ada, "vote map islands"),
            "vote to play a new round on islands: 1 yes and 0 no, 2 needed, 30 s left");
  EXPECT_THAT(match.ask(ada, "vote yes"), HasSubstr("voted already"));
  EXPECT_THAT(match.ask(bo, "vote mode hunt"), StartsWith("error: wait for the vote"));
  EXPECT_TRUE(bo.was_told("ada calls a vote"));
  EXPECT_EQ(match.playing(), "freeflight on alps");
  match.ask(bo, "vote yes");
  match.play(0.3);
  EXPECT_EQ(match.playing(), "freeflight on islands");
}

TEST_F(VotesTest, FailOnSilenceOrRefusalAndMakeTheCallerWait) {
  match.must("rotation add islands hunt");
  match.ask(ada, "vote next");
  match.play(31);
  EXPECT_TRUE(cy.was_told("the vote to move on to hunt on islands failed, with 1 of 3 for it"));
  EXPECT_THAT(match.ask(bo, "vote next"), HasSubstr("a vote has just ended"));
  match.play(10);
  match.leave(ada);
  Seat& back = match.join_as("ada", 1);
  EXPECT_THAT(match.ask(back, "vote next"), HasSubstr("one vote a minute"));
  match.ask(bo, "vote mode dogfight");
  match.ask(cy, "vote no");
  match.ask(back, "vote no");
  EXPECT_THAT(match.ask(bo, "vote"), StartsWith("no vote"));
  EXPECT_EQ(match.playing(), "freeflight on alps");
}

TEST_F(VotesTest, MoreConnectionsBuyNoMoreVotes) {
  Seat& puppet = match.join_as("puppet", 4, ada.info.address);
  match.ask(ada, "vote kick bo");
  EXPECT_THAT(match.ask(puppet, "vote yes"), HasSubstr("voted already"));
  EXPECT_THAT(match.ask(match.join_as("late", 5), "vote yes"), HasSubstr("before you joined"));
  EXPECT_EQ(fate_of(match, bo), "playing");
}

TEST_F(VotesTest, AKickFindsItsTargetUnderAnotherName) {
  match.ask(ada, "vote kick bo");
  match.leave(bo);
  Seat& heir = match.join_as("bo", 4);
  Seat& renamed = match.join_as("innocent", 2);
  match.ask(cy, "vote yes");
  EXPECT_EQ(fate_of(match, renamed), "you were kicked by a vote");
  EXPECT_EQ(fate_of(match, heir), "playing");
  EXPECT_THAT(fate_of(match, match.join_as("bo", 2)), HasSubstr("may come back in"));
}

TEST_F(VotesTest, SomeCannotBeCalled) {
  match.must("op cy");
  for (const char* vote : {"kick cy", "kick Kestrel", "next", "map mars", "map \"alps; quit\"",
                           "mode ./hunt.so", "map \"\"", "map alps 7", "yes"})
    EXPECT_THAT(match.ask(ada, std::string("vote ") + vote), StartsWith("error:")) << vote;
  match.leave(cy);
  EXPECT_THAT(match.ask(ada, "vote kick bo"), HasSubstr("3 or more addresses"));
  EXPECT_EQ(match.run("vote map alps"), "error: only players vote");
  match.must("set votes 0");
  EXPECT_THAT(match.ask(ada, "vote map alps"), HasSubstr("turned votes off"));
}

TEST(FogCycle, ResumesFromThePresetThatItWasFadingTo) {
  Match match;
  EXPECT_EQ(match.run("fog cycle resume"), "error: no cycle has been stopped");
  match.must("fog cycle 2 haze peasoup dusk");
  match.play(3);
  const std::string fading = match.run("fog");
  for (const char* stop : {"fog cycle off", "fog exp2 0.01"}) {
    EXPECT_THAT(match.run(stop), Not(HasSubstr("cycling")));
    match.play(3);
    EXPECT_THAT(match.run("fog cycle resume"), testing::EndsWith(fading.substr(fading.find(" s to "))));
  }
}

TEST(FogReset, GoesBackToHowAServerStarts) {
  Match match({"fog preset night; fog bank 0 0 0 100 0.1; fog cycle 1 dusk valley"});
  match.play(1.5);
  EXPECT_EQ(match.run("fog reset").find("cycling"), std::string::npos);
  EXPECT_EQ(match.run("configstrings"), Match().run("configstrings"));
}

}  // namespace
}  // namespace fogline
