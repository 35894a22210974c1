// What goes with a player's key: their place, their limits, their rights and their bans.
#include <gmock/gmock.h>

#include "server/admin/moderation.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr Address at_home{{203, 0, 113, 7}};
constexpr Address in_cafe{{198, 51, 100, 1}};
constexpr Fingerprint anns_key{{0xA0}};

Seat& join_ann(Match& match, Address from = at_home, const std::string& name = "ann") {
  return match.join({name}, {}, from, anns_key);
}

std::string standing(Match& match, Seat& seat) {
  if (seat.session().ended()) return *seat.session().ended();
  const Pilot& pilot = match.pilot(seat);
  return fmt::format("{}, team {}, {} for {}", pilot.name, pilot.team, pilot.score, pilot.deaths);
}

void move_to(Match& match, Seat& seat, Address address) {
  seat.info.address = address;
  match.server.connections.change_path(seat.peer, seat.info);
  match.play(0.3);
}

// Ann flies for Blue, which is not the team that a newcomer would get.
struct ComingBack : testing::Test {
  explicit ComingBack(const std::string& setup = "") : match({"mode dogfight; set teams 1; " + setup}) {
    Seat& first = match.join("first");
    ann = &join_ann(match);
    match.leave(first);
    match.pilot(*ann).score = 7;
    match.pilot(*ann).deaths = 2;
  }

  Match match;
  Seat* ann;
  const std::string anns_standing = "ann, team 2, 7 for 2";
};

TEST_F(ComingBack, AtOnceAfterACrashTakesOverTheSilentPilot) {
  ann->client->press(Tool::lamp);
  match.play(0.5);
  ann->frozen = true;
  const double crashed_s = match.now_s();
  Seat& again = join_ann(match, in_cafe);
  EXPECT_EQ(standing(match, again), anns_standing);
  EXPECT_LT(match.now_s() - crashed_s, 3.5);
  EXPECT_EQ(match.server.world.pilots().size(), 1);
  match.play(0.5);
  EXPECT_TRUE(match.pilot(again).lamp) << "the new game's count of presses switched it off";

  ann->frozen = false;
  match.play(0.2);
  EXPECT_EQ(ann->session().ended(), "you joined again from another game");
  EXPECT_FALSE(ann->session().may_return()) << "the two would take turns for ever";
}

TEST_F(ComingBack, AfterBeingDroppedRestoresTheNameTheTeamAndTheScore) {
  ann->frozen = true;
  match.play(60);
  ASSERT_TRUE(match.server.world.pilots().empty());
  EXPECT_EQ(standing(match, join_ann(match)), anns_standing);
  EXPECT_EQ(standing(match, join_ann(match)), "ann2, team 1, 0 for 0") << "a place is taken back once";
}

TEST_F(ComingBack, BringsNoScoreIntoTheNextRound) {
  match.leave(*ann);
  match.must("restart");
  EXPECT_EQ(standing(match, join_ann(match)), "ann, team 1, 0 for 0");
}

TEST_F(ComingBack, IsOverAfterTenMinutes) {
  match.must("set time_limit 0");
  match.leave(*ann);
  match.play(601);
  EXPECT_EQ(standing(match, join_ann(match)), "ann, team 1, 0 for 0");
}

TEST_F(ComingBack, TakesTheSameKeyAndTheSameName) {
  ann->frozen = true;
  match.play(4);
  EXPECT_EQ(standing(match, match.join({"ann"}, {}, at_home)), "ann2, team 1, 0 for 0");
  EXPECT_THAT(standing(match, join_ann(match, at_home, "sister")), StartsWith("sister"));
  EXPECT_EQ(match.server.world.pilots().size(), 3);
}

TEST_F(ComingBack, ASecondLiveGameIsASecondPilotEvenIfTheFirstStalls) {
  const double start_s = match.now_s();
  EXPECT_EQ(standing(match, join_ann(match)), "ann2, team 1, 0 for 0");
  EXPECT_LT(match.now_s() - start_s, 0.5);

  ann->frozen = true;
  Seat& third = match.connect({"ann"}, {}, at_home, anns_key);
  match.play(2);
  ann->frozen = false;
  match.play(2);
  EXPECT_THAT(standing(match, third), StartsWith("ann3"));
  EXPECT_EQ(standing(match, *ann), anns_standing);
}

TEST_F(ComingBack, AfterTwoGamesHaveLeftGivesEachNameItsOwnPlace) {
  Seat& second = join_ann(match);
  match.pilot(second).score = 3;
  match.leave(*ann);
  match.leave(second);
  EXPECT_EQ(standing(match, join_ann(match)), anns_standing);
  EXPECT_EQ(standing(match, join_ann(match)), "ann2, team 1, 3 for 0");
}

TEST_F(ComingBack, AfterTwoGamesHaveCrashedTakesOverTheOneWithTheAskedName) {
  join_ann(match).frozen = true;
  match.play(1);
  ann->frozen = true;
  match.play(0.5);
  EXPECT_EQ(standing(match, join_ann(match)), anns_standing);
}

TEST_F(ComingBack, HasASuffixOnlyWhileTheNameIsTaken) {
  match.leave(*ann);
  Seat& namesake = match.join("ann");
  Seat& suffixed = join_ann(match);
  EXPECT_EQ(standing(match, suffixed), "ann2, team 2, 7 for 2");
  match.leave(namesake);
  suffixed.frozen = true;
  EXPECT_EQ(standing(match, join_ann(match)), anns_standing);
  EXPECT_EQ(match.server.world.pilots().size(), 1);
}

struct ComingBackToAFullServer : ComingBack {
  ComingBackToAFullServer() : ComingBack("set max_clients 2; set max_per_address 1") { match.join("bo"); }
};

TEST_F(ComingBackToAFullServer, WorksAndMakesNoRoomForASecondGame) {
  EXPECT_THAT(standing(match, join_ann(match, at_home)), HasSubstr("1 connections from one address"));
  EXPECT_THAT(standing(match, join_ann(match, in_cafe)), HasSubstr("full"));
  ann->frozen = true;
  EXPECT_EQ(standing(match, join_ann(match)), anns_standing);
}

// Joins, says five lines and leaves, over and over for 7 s, and returns how many a listener got.
int lines_heard(const std::function<Seat&(Match&, std::uint8_t visit)>& join) {
  Match match;
  const Seat& listener = match.join("listener");
  for (std::uint8_t visit = 1; match.now_s() < 7; ++visit) {
    Seat& pest = join(match, visit);
    for (int line = 0; line < 5; ++line) match.ask(pest, "say spam");
    match.leave(pest);
  }
  return static_cast<int>(std::ranges::count(listener.notices, Notice::Topic::chat, &Notice::topic));
}

TEST(Limits, OutlastAConnectionUnderANewAddressOrANewKey) {
  const auto about_one_a_second = testing::AllOf(testing::Ge(10), testing::Le(13));
  EXPECT_THAT(lines_heard([](Match& match, std::uint8_t visit) -> Seat& {
                return join_ann(match, {{203, 0, 113, visit}}, fmt::format("pest{}", visit));
              }),
              about_one_a_second);
  EXPECT_THAT(
      lines_heard([](Match& match, std::uint8_t) -> Seat& { return match.join({"pest"}, {}, at_home); }),
      about_one_a_second);
}

TEST(Limits, AreSharedByKnownKeysFromOneAddress) {
  Match match;
  const Seat& listener = match.join("listener");
  for (const int lines : {0, 5}) {
    for (std::uint8_t key = 1; key <= 6; ++key) {
      Seat& pest = match.join({"pest"}, {}, at_home, Fingerprint{{0xB0, key}});
      for (int line = 0; line < lines; ++line) match.ask(pest, "say spam");
      match.leave(pest);
    }
  }
  const auto heard = std::ranges::count(listener.notices, Notice::Topic::chat, &Notice::topic);
  EXPECT_GE(heard, 5);
  EXPECT_LE(heard, 5 + std::lround(match.now_s()));
}

TEST(Limits, AreNotWipedByAnIdleTwinThatLeavesLast) {
  EXPECT_LE(lines_heard([](Match& match, std::uint8_t) -> Seat& {
              match.leave(join_ann(match, at_home, "idle"));
              return join_ann(match);
            }),
            13);
  Records records;
  Limits spent;
  spent.chat.take(1, 5);
  for (const Limits& limits : {spent, Limits{}}) records.left(anns_key, at_home, limits, {}, 1);
  EXPECT_FALSE(records.limits_of(anns_key, in_cafe, 1).chat.available(1));
}

TEST(KeptOperators, GoByKeyAndNotByName) {
  Match match;
  Seat& ann = join_ann(match);
  EXPECT_THAT(match.run("op ann keep"), HasSubstr(anns_key.text()));
  match.leave(ann);
  EXPECT_FALSE(match.join({"ann"}, {}, at_home).session().is_operator());
  Seat& again = join_ann(match, in_cafe, "annie");
  EXPECT_TRUE(again.session().is_operator());
  EXPECT_EQ(match.run("ops"), "1 kept\n" + anns_key.text() + " ann");
  EXPECT_THAT(match.ask(again, "ops"), StartsWith("error:"));

  // The stranger who now has her old name does not shield her.
  EXPECT_EQ(match.run("deop ann; ops"), "ann is no longer an operator\n0 kept");
  match.play(0.2);
  EXPECT_FALSE(again.session().is_operator());
  EXPECT_FALSE(join_ann(match).session().is_operator());
}

TEST(KeptOperators, AreNotMadeByAPlainOpAndCanBeRemovedWhileAway) {
  Match match;
  Seat& ann = join_ann(match);
  EXPECT_THAT(match.run("op ann; ops"), HasSubstr("0 kept\n" + anns_key.text() + " ann, until"));
  ann.frozen = true;
  Seat& again = join_ann(match);
  EXPECT_FALSE(again.session().is_operator());
  match.must("op ann keep");
  match.leave(again);
  EXPECT_EQ(match.run("deop " + anns_key.text()), "ann is no longer an operator");
  EXPECT_THAT(match.run("deop ann"), StartsWith("error: there is no player or kept operator"));
}

TEST(Keys, OnlyTheConsoleSeesAPlayers) {
  Match match;
  Seat& ann = join_ann(match);
  match.must("op ann");
  EXPECT_THAT(match.run("status json"), HasSubstr(R"("key":")" + anns_key.text()));
  EXPECT_THAT(match.ask(ann, "status json"),
              testing::AllOf(HasSubstr("\"key\""), Not(HasSubstr(anns_key.text()))));
}

struct BanTest : testing::Test {
  const ScratchFolder folder;
  Match match{{"set max_per_address 1"}};
  Bans bans{match.server, {folder.path("bans.txt")}};
};

TEST_F(BanTest, OnAPlayerFollowsTheirKeyToANewAddressAndIsLiftedWhole) {
  folder.write("bans.txt",
               "# Fogline's bans, format 1: one IPv4 address a line, and // starts a comment.\n192.0.2.1\n");
  join_ann(match);
  EXPECT_EQ(match.run("ban ann"), "banned 203.0.113.7");
  EXPECT_THAT(folder.read("bans.txt"),
              testing::AllOf(StartsWith("# Fogline's bans, format 2"),
                             testing::EndsWith("\n192.0.2.1\n203.0.113.7 " + anns_key.text() + " // ann\n")));
  EXPECT_THAT(match.run("bans"), StartsWith("2 banned"));
  EXPECT_EQ(standing(match, join_ann(match, in_cafe)), banned_message);
  EXPECT_EQ(standing(match, match.join({"new"}, {}, at_home)), banned_message);
  match.must("unban 203.0.113.7");
  EXPECT_THAT(standing(match, join_ann(match, in_cafe)), StartsWith("ann"));
}

TEST_F(BanTest, OnAKeyAloneSparesTheAddress) {
  Seat& ann = join_ann(match);
  match.must("ban " + anns_key.text());
  match.play(0.3);
  EXPECT_EQ(standing(match, ann), banned_message);
  EXPECT_THAT(standing(match, match.join({"sister"}, {}, at_home)), StartsWith("sister"));
}

TEST_F(BanTest, SparesTheOwnerOfTheGameAndNobodyElse) {
  match.server.connections.owner_key = 7;
  match.must("ban 127.0.0.1");
  Seat& owner = match.join(Identity{.name = "owner", .owner_key = 7});
  EXPECT_EQ(standing(match, match.join(Identity{.name = "guest", .owner_key = 8})), banned_message);
  match.must("ban " + in_cafe.text());
  match.play(0.3);
  EXPECT_THAT(standing(match, owner), StartsWith("owner"));

  // Both move to the banned address before their hello.
  Seat& second = match.connect({.name = "second", .owner_key = 7}, {}, at_home);
  move_to(match, second, loopback);
  EXPECT_THAT(standing(match, second), StartsWith("second"));
  Seat& guest = match.connect({"guest"}, {}, at_home);
  move_to(match, guest, loopback);
  EXPECT_EQ(standing(match, guest), banned_message);
}

TEST_F(BanTest, MovingGetsRoundNeitherABanNorTheLimitOnAnAddress) {
  Seat& ann = join_ann(match);
  move_to(match, ann, in_cafe);
  EXPECT_THAT(match.run("status"), HasSubstr(in_cafe.text()));
  Seat& bo = match.join({"bo"}, {}, at_home);
  EXPECT_THAT(standing(match, bo), StartsWith("bo"));
  move_to(match, bo, in_cafe);
  EXPECT_THAT(standing(match, bo), HasSubstr("1 connections from one address"));
  match.must("ban " + at_home.text());
  move_to(match, ann, at_home);
  EXPECT_EQ(standing(match, ann), banned_message);
}

}  // namespace
}  // namespace fogline
