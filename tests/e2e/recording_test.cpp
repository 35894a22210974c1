// Recording with the real server, on a disk that fills and through a kill, and playing with the real probe.
#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <set>
#include <sstream>

#include "tests/e2e/json.hpp"
#include "tests/support/taping.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

std::map<int, Json> ticks_in(const std::string& out) {
  std::map<int, Json> ticks;
  std::istringstream lines(out.substr(0, out.rfind('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    Json tick = Json::parse(line);
    const int number = tick["tick"];
    ticks[number] = std::move(tick);
  }
  return ticks;
}

std::multiset<std::string> things_in(const Json& tick) {
  std::multiset<std::string> things;
  for (const Json& entity : tick["entities"])
    things.insert(entity.value("name", entity["kind"].get<std::string>()));
  return things;
}

struct Recorded : testing::Test {
  // A server that can write no file beyond that size.
  std::string server_limited_to(int bytes) const {
    const std::string script = state.write(
        "limited",
        fmt::format("#!/bin/sh\nexec prlimit --fsize={} {} \"$@\"\n", bytes, built("fogline-server")));
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    return script;
  }

  std::string file(const std::string& name) const {
    return state.path("fogline/recordings/" + name + ".fogrec");
  }

  ScratchFolder state;
  std::map<std::string, std::string> environment{{"XDG_STATE_HOME", state.path()}};
};

TEST_F(Recorded, PlayAsAPilotPrintsWhatTheirProbeDidAndPlayPrintsWhatWasWithheldToo) {
  ServerProcess server(
      "fog range 400; spawn marker 0 2500 -200; spawn light 0 2500 -700 1 0 0; spawn marker 0 2500 3000",
      environment);
  Process ada(server.probe("ada"));
  Process bo(server.probe("bo"));
  ASSERT_TRUE(server.logs("ada joined") && server.logs("bo joined"));
  server.ask("teleport ada 0 2500 0; teleport bo 0 2500 1500");
  ASSERT_TRUE(runs_ticks(ada, 15));
  EXPECT_THAT(server.ask("record test; say hello"), HasSubstr("recording to " + file("test")));
  ada.type("hold yaw 0.5; hold up 0.1\n");
  server.ask("fog fade 1 range 450");
  ASSERT_TRUE(runs_ticks(ada, 45));
  EXPECT_THAT(server.ask("record stop"), HasSubstr("wrote " + file("test")));

  Process as_ada({{built("fogline-probe"), "play", file("test"), "--as", "ADA"}});
  ASSERT_EQ(as_ada.wait(), 0) << as_ada.err();
  EXPECT_THAT(as_ada.out(), HasSubstr(R"({"kind": "chat", "text": "console: hello"})"));
  const auto live = ticks_in(ada.out());
  int compared = 0;
  for (const auto& [number, played] : ticks_in(as_ada.out())) {
    if (!live.contains(number)) continue;
    for (const char* field : {"position", "yaw", "health", "energy", "configstrings"})
      ASSERT_EQ(played[field], live.at(number)[field]) << field;
    ASSERT_EQ(things_in(played), things_in(live.at(number)));
    ++compared;
  }
  EXPECT_GT(compared, 30);

  Process all({{built("fogline-probe"), "play", file("test")}});
  ASSERT_EQ(all.wait(), 0);
  EXPECT_THAT(things_in(Json::parse(all.last_line())),
              testing::ElementsAre("ada", "bo", "light", "marker", "marker"));
  Process stranger({{built("fogline-probe"), "play", file("test"), "--as", "cy"}});
  EXPECT_EQ(stranger.wait(), 1);
  EXPECT_THAT(stranger.err(), HasSubstr("error: there is no pilot 'cy'"));
}

TEST_F(Recorded, AfterAKillAllButTheLastFiveSecondsPlays) {
  ServerProcess server("mode dogfight; bots 4; record killed", environment);
  // Just before the second chunk is due, which is when there is most to lose.
  int tick = 0;
  ASSERT_TRUE(eventually([&] { return (tick = status_of(server)["tick"]) >= 230; }));
  server.signal(SIGKILL);
  server.wait();
  Process probe({{built("fogline-probe"), "play", file("killed")}});
  ASSERT_EQ(probe.wait(), 0) << probe.err();
  EXPECT_GE(Json::parse(probe.last_line())["tick"], tick - 5 * 30);
  EXPECT_THAT(probe.err(), HasSubstr("was not finished"));
}

TEST_F(Recorded, AFullDiskStopsTheRecordingAndNothingElse) {
  // No file may pass 1.3 MB, which holds the land and a few seconds of these drones.
  ServerProcess server("map alps 1; fog range 200; spawn drones 1500; record full", environment,
                       server_limited_to(1'300'000));
  Process ada(server.probe("ada"));
  ASSERT_TRUE(server.logs("the recording " + file("full") + " has stopped: File too large"));
  EXPECT_EQ(server.ask("recording"), "nothing is being recorded");
  EXPECT_TRUE(runs_ticks(ada, 10));
  Recording recording = Recording::open(file("full")).value();
  EXPECT_TRUE(recording.is_cut_short());
  EXPECT_TRUE(recording.moment(recording.moments() - 1));
}

TEST_F(Recorded, AConfigThatRecordsStartsAgainAndAgain) {
  for (const char* name : {"cup", "cup-2"}) {
    ServerProcess server("record cup", environment);
    EXPECT_TRUE(server.logs("recording to " + file(name)));
    EXPECT_THAT(server.ask("record stop"), testing::StartsWith("wrote " + file(name)));
  }
}

TEST_F(Recorded, AServerThatCannotRecordStillServes) {
  std::filesystem::create_directories(state.path("fogline"));
  state.write("fogline/recordings", "a file, where the folder should be");
  ServerProcess server("record cup", environment);
  EXPECT_TRUE(server.logs("not recording: cannot write " + file("cup")));
  Process ada(server.probe("ada"));
  EXPECT_TRUE(runs_ticks(ada, 10));
}

TEST_F(Recorded, ADiskThatIsAlreadyFullLeavesNoFilesBehind) {
  ServerProcess server("bots 2; set auto_record 1; record full", environment, server_limited_to(100'000));
  EXPECT_TRUE(server.logs("the recording " + file("full") + " has stopped"));
  EXPECT_TRUE(server.logs("the recording " + state.path("fogline/recordings/auto-")));
  EXPECT_TRUE(std::filesystem::is_empty(state.path("fogline/recordings")));
}

TEST_F(Recorded, CheckingAConfigRecordsNothing) {
  Process check({{built("fogline-server"), "--check", "--exec", "set auto_record 1; bots 1; record checked"},
                 environment});
  EXPECT_EQ(check.wait(), 0);
  EXPECT_FALSE(std::filesystem::exists(state.path("fogline/recordings")));
}

TEST_F(Recorded, WhatIsNoRecordingGetsOneLineOfError) {
  for (const std::string& path : {state.path("none"), state.path(), state.write("empty", ""),
                                  state.write("text", "not a recording at all")}) {
    Process probe({{built("fogline-probe"), "play", path}});
    EXPECT_EQ(probe.wait(), 1);
    EXPECT_THAT(probe.err(),
                testing::MatchesRegex("error: (cannot read .*|.* is not a Fogline recording)\n"));
  }
}

}  // namespace
}  // namespace fogline
