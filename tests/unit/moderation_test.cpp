// Bans, mutes, kicks, and the other rules about who may play and speak.
#include <gmock/gmock.h>

#include "tests/support/community.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr Address from_home{{203, 0, 113, 1}};
constexpr Address from_cafe{{198, 51, 100, 1}};

TEST(Calendar, ReadsWhatItWritesAndRefusesTheRest) {
  EXPECT_EQ(parse_date("2028-02-29T23:59:59Z").value().time_since_epoch(), 1'835'481'599s);
  for (const char* date : {"2027-02-29T00:00:00Z", "2027-01-31", "2027-01-31T24:00:00Z", "tomorrow", ""})
    EXPECT_FALSE(parse_date(date)) << date;
  EXPECT_EQ(parse_duration("90s").value() + parse_duration("10M").value() + parse_duration("7d").value(),
            605'490s);
  for (const char* duration : {"10", "0m", "-5m", "1.5h", "2hours", "h", "", "99999999999s", "99999d"})
    EXPECT_FALSE(parse_duration(duration)) << duration;
  EXPECT_EQ(duration_text(90s) + "," + duration_text(7200s) + "," + duration_text(90'061s),
            "1m 30s,2h,1d 1h");
}

TEST(TimedBans, HoldByKeyAndAddressAcrossARestartAndThenEnd) {
  const ScratchFolder folder;
  Community first("", folder.path());
  Seat& pest = first.join_as("pest", 1);
  EXPECT_EQ(first.run(R"(ban pest 2h see "http://x.example/#rule ""1""; ok")"), "banned 203.0.113.1 for 2h");
  EXPECT_EQ(fate_of(first, pest),
            R"(you are banned from this server for 2h: see http://x.example/#rule "1"; ok)");

  Community second("", folder.path());
  second.date += 30min;
  EXPECT_EQ(fate_of(second, second.join_as("pest", 1, from_cafe)),
            R"(you are banned from this server for 1h 30m: see http://x.example/#rule "1"; ok)");
  EXPECT_THAT(fate_of(second, second.join_as("new", 2, from_home)), HasSubstr("banned"));
  second.date += 90min;
  EXPECT_EQ(fate_of(second, second.join_as("pest", 1)), "playing");
  second.must("ban 192.0.2.1");
  EXPECT_THAT(folder.read("bans.txt"), Not(HasSubstr("pest")));
}

TEST(TimedBans, ASecondOneReplacesOnlyALineThatEndsNoLater) {
  const ScratchFolder folder;
  folder.write("bans.txt", "203.0.113.1 // for good\n");
  Community match("", folder.path());
  EXPECT_EQ(match.run("ban 203.0.113.1 10m"),
            "banned 203.0.113.1 for 10m; a longer ban still holds: 203.0.113.1 // for good");
  EXPECT_THAT(match.run("ban 203.0.113.1 1h"), HasSubstr("a longer ban"));
  EXPECT_EQ(folder.read("bans.txt"), "203.0.113.1 // for good\n203.0.113.1 until 2027-01-31T19:00:00Z\n");
  match.date += 2h;
  EXPECT_EQ(fate_of(match, match.join_as("pest", 1)), banned_message);
}

TEST(Unban, ListsWhatItLiftedAndWhatStillBans) {
  const ScratchFolder folder;
  const std::string ann = "203.0.113.1 " + Fingerprint{{1}}.text() + " // ann";
  const std::string bo = "203.0.113.1 " + Fingerprint{{2}}.text() + " // bo";
  folder.write("bans.txt", ann + "\n" + bo + "\n203.0.113.0/24\n");
  Community match("", folder.path());
  EXPECT_EQ(match.run("unban 203.0.113.1"), "lifted a ban on 203.0.113.1, but another still holds\nlifted: " +
                                                ann + "\nlifted: " + bo + "\nstill banned: 203.0.113.0/24");
  EXPECT_EQ(match.run("unban 203.0.113.0/24"), "unbanned 203.0.113.0/24");
  EXPECT_EQ(fate_of(match, match.join_as("ann", 1)), "playing");
}

TEST(BanFile, AnEditThatKeepsItsSizeAndTimeIsStillSeen) {
  const ScratchFolder folder;
  Community match("", folder.path());
  match.must("ban 203.0.113.1");
  std::string text = folder.read("bans.txt");
  const auto written = std::filesystem::last_write_time(folder.path("bans.txt"));
  text[text.size() - 2] = '2';
  std::filesystem::last_write_time(folder.write("bans.txt", text), written);
  match.must("ban 203.0.113.3; ban 203.0.113.3; ban 203.0.113.4; unban 203.0.113.4");
  EXPECT_EQ(folder.read("bans.txt"), text + "203.0.113.3\n");
  EXPECT_EQ(fate_of(match, match.join_as("ann", 1)), "playing");
  EXPECT_EQ(fate_of(match, match.join_as("bo", 2)), banned_message);
}

TEST(TimedBans, ASlipInTheDurationOrTheRangeBansNobody) {
  Community match;
  Seat& ada = match.join_as("ada", 1);
  for (const char* command : {"ban ada 10", "ban ada 1.5h spam", "ban ada -1d", "ban ada 0s", "mute ada 5",
                              "ban 203.0.113.0/33", "ban 203.0.113.0/0", "ban 203.0.113.0/"})
    EXPECT_THAT(match.run(command), StartsWith("error:")) << command;
  EXPECT_EQ(fate_of(match, ada) + match.ask(ada, "say hi"), "playing");
}

TEST(RangeBans, CoverTheRangeAndNoMore) {
  const ScratchFolder folder;
  Community match("", folder.path());
  Seat& inside = match.join_as("inside", 16);
  EXPECT_EQ(match.run("ban 203.0.113.21/28"), "banned 203.0.113.16/28");
  EXPECT_EQ(fate_of(match, inside), banned_message);
  EXPECT_EQ(fate_of(match, match.join_as("last", 31)), banned_message);
  EXPECT_EQ(fate_of(match, match.join_as("below", 15)) + fate_of(match, match.join_as("above", 32)),
            "playingplaying");
  EXPECT_THAT(match.run("unban 203.0.113.20"), HasSubstr("name the range in this line: 203.0.113.16/28"));
  match.must("unban 203.0.113.16/28");
  EXPECT_EQ(fate_of(match, match.join_as("inside", 16)), "playing");
}

TEST(OperatorsBans, AreOfAPlayerForUpToADayAndShowNoAddress) {
  Community match;
  Seat& op = match.join_as("op", 2, from_home);
  Seat& pest = match.join_as("pest", 1);
  match.join_as("other", 3);
  EXPECT_THAT(match.ask(pest, "ban op"), StartsWith("error: only operators"));
  match.must("op op; op other");
  for (const char* command :
       {"ban pest 25h", "ban 203.0.113.0/24 1h", "ban other 1h", "mute other", "bans", "mutes"})
    EXPECT_THAT(match.ask(op, command), StartsWith("error:")) << command;
  EXPECT_EQ(match.ask(op, "ban pest spam"), "banned pest for 1d");
  EXPECT_EQ(fate_of(match, pest), "you are banned from this server for 1d: spam");
  EXPECT_EQ(fate_of(match, op), "playing");
}

TEST(OperatorsBans, SpareOperatorsAtTheAddressUntilTheConsoleBansIt) {
  const ScratchFolder folder;
  Community match("", folder.path());
  Seat& op = match.join_as("op", 2, from_home);
  Seat& kept = match.join_as("kept", 3, from_home);
  match.join_as("guest", 1);
  match.must("op op; op kept keep");
  match.leave(kept);
  EXPECT_EQ(match.ask(op, "ban guest"), "banned guest for 1d");
  match.must("ban 192.0.2.1");
  EXPECT_EQ(fate_of(match, op) + fate_of(match, match.join_as("kept", 3, from_home)), "playingplaying");
  match.must("ban 203.0.113.0/24");
  EXPECT_EQ(fate_of(match, op), banned_message);
  match.must("unban 203.0.113.0/24");

  Community restarted("", folder.path());
  restarted.server.connections.is_kept_operator = [](const Fingerprint& key) {
    return key == Fingerprint{{3}};
  };
  EXPECT_EQ(fate_of(restarted, restarted.join_as("kept", 3, from_home)), "playing");
  EXPECT_THAT(fate_of(restarted, restarted.join_as("new key", 4, from_home)), HasSubstr("banned"));
}

TEST(Mutes, OnAnOperatorAreLiftedOnlyByTheConsole) {
  Community match;
  Seat& loud = match.join_as("loud", 1);
  Seat& ally = match.join_as("ally", 2);
  match.must("op loud; op ally; mute loud");
  for (Seat* seat : {&loud, &ally})
    EXPECT_THAT(match.ask(*seat, "unmute loud"), StartsWith("error: only the server's console"));
  EXPECT_EQ(match.ask(loud, "say hi"), "error: you are muted");
  EXPECT_EQ(match.run("unmute loud"), "unmuted loud");
}

TEST(Mutes, StopEveryWayToSpeakUntilTheyEnd) {
  Community match("mode dogfight; set teams 1");
  Seat& pest = match.join_as("pest", 1);
  Seat& ada = match.join_as("ada", 2);
  match.must("op ada");
  EXPECT_EQ(match.ask(ada, "mute pest 10m"), "muted pest for 10m");
  for (const char* command : {"say spam", "say_team spam", "tell ada spam", "vote map islands"})
    EXPECT_EQ(match.ask(pest, command), "error: you are muted for 10m") << command;
  EXPECT_TRUE(pest.was_told("you are muted for 10m"));
  EXPECT_FALSE(ada.was_told("spam"));
  match.date += 10min;
  EXPECT_EQ(match.ask(pest, "say sorry"), "");
}

TEST(Mutes, FollowTheKeyAndTheAddressAcrossARestartButSpareThoseAlreadyThere) {
  const ScratchFolder folder;
  Community first("", folder.path());
  first.join_as("pest", 1);
  Seat& sister = first.join_as("sister", 2, from_home);
  first.must("mute pest");
  EXPECT_EQ(first.ask(sister, "say hi"), "");
  EXPECT_EQ(first.ask(first.join_as("new key", 3, from_home), "say hi"), "error: you are muted");
  EXPECT_THAT(folder.read("mutes.txt"), StartsWith("# Fogline's mutes, format 1"));

  Community second("", folder.path());
  Seat& pest = second.join_as("renamed", 1, from_cafe);
  EXPECT_EQ(second.ask(pest, "say hi"), "error: you are muted");
  EXPECT_EQ(second.run("unmute renamed; unmute renamed"), "unmuted renamed\nerror: renamed is not muted");
  EXPECT_EQ(second.ask(pest, "say hi"), "");
  EXPECT_THAT(Community("", folder.path()).run("mutes"), StartsWith("0 muted"));
}

TEST(Tell, ReachesOnePlayerAndNoLog) {
  Community match;
  Seat& ada = match.join_as("ada", 1);
  Seat& bo = match.join_as("bo", 2);
  Seat& cy = match.join_as("cy", 3);
  EXPECT_EQ(match.ask(ada, "tell bo behind you"), "to bo alone: behind you");
  match.play(0.3);
  EXPECT_TRUE(bo.was_told("ada, to you alone: behind you"));
  EXPECT_FALSE(cy.was_told("behind you"));
  EXPECT_THAT(match.log, testing::Each(Not(HasSubstr("behind you"))));
}

TEST(Kicks, KeepTheKeyAndTheAddressOutForAMinute) {
  Community match;
  Seat& pest = match.join_as("pest", 1);
  match.must("kick pest");
  match.play(20);
  match.leave(pest);
  EXPECT_EQ(fate_of(match, match.join_as("pest", 1, from_cafe)),
            "you were kicked, and may come back in 40 s");
  EXPECT_THAT(fate_of(match, match.join_as("new key", 2, from_home)), HasSubstr("you were kicked"));
  match.play(40);
  EXPECT_EQ(fate_of(match, match.join_as("pest", 1)), "playing");
}

TEST(HouseRules, ANewcomerIsToldTheMessageOfTheDay) {
  Community match("set motd Rules: https://misty.example/rules");
  EXPECT_TRUE(match.join_as("ada", 1).was_told("Rules: https://misty.example/rules"));
}

TEST(HouseRules, TheIdleAreWarnedAndThenDropped) {
  Community match("set idle_kick 0.1");
  Seat& idle = match.join_as("idle", 1);
  Seat& flying = match.join_as("flying", 3);
  Seat& op = match.join_as("op", 4);
  match.must("op op");
  flying.stick.up = 1;
  match.play(8);
  EXPECT_TRUE(idle.was_told("dropped as idle in 3 s"));
  EXPECT_EQ(fate_of(match, idle), "you were idle for too long");
  EXPECT_EQ(fate_of(match, flying) + fate_of(match, op), "playingplaying");
}

TEST(HouseRules, KeptPlacesGoOnlyToOperators) {
  Community match("set max_clients 3; set reserved_slots 1");
  Seat& op = match.join_as("op", 1);
  match.must("op op keep");
  match.leave(op);
  match.join_as("ada", 2);
  Seat& bo = match.join_as("bo", 3);
  EXPECT_THAT(fate_of(match, match.join_as("cy", 4)), HasSubstr("kept for operators"));
  EXPECT_EQ(fate_of(match, match.join_as("op", 1)), "playing");
  match.leave(bo);
  EXPECT_EQ(fate_of(match, match.join_as("cy", 4)), "playing");
}

}  // namespace
}  // namespace fogline
