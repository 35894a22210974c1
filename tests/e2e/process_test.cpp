// The server as a process, when what surrounds it goes wrong.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "client/core/game_client.hpp"
#include "common/base/text.hpp"
#include "common/base/time.hpp"
#include "common/console/terminal.hpp"
#include "common/net/udp_socket.hpp"
#include "common/net/uplink.hpp"
#include "server/app/service.hpp"
#include "tests/e2e/json.hpp"

namespace fogline {
namespace {

using testing::StartsWith;

std::string many(const std::string& line, int count) {
  std::string lines;
  for (int i = 0; i < count; ++i) lines += line + "\n";
  return lines;
}

TEST(Surroundings, AClosedOutputStopsNothing) {
  ServerProcess server;
  server.close_output();
  Process probe(server.probe("ada"));
  server.type("help\nfog exp 0.02\n");
  EXPECT_TRUE(comes_to_have(probe, "0.02"));
}

TEST(Surroundings, AnOutputThatNobodyReadsStopsNeitherTheTickNorTheExit) {
  ServerProcess server;
  Process probe(server.probe("ada"));
  server.type(many("help; despawn", 2500) + "fog exp 0.02\n");
  EXPECT_TRUE(comes_to_have(probe, "0.02"));
  server.signal(SIGTERM);
  EXPECT_TRUE(probe.logs("shutting down"));
}

TEST(Surroundings, AFullDiskAndClosedStreamsStopNothing) {
  for (const char* redirections : {">/dev/full 2>/dev/full </dev/null", "<&- >&- 2>&-"}) {
    const Endpoint free = UdpSocket::open({loopback, 0})->local();
    Process server({{"sh", "-c",
                     fmt::format("exec {} --bind 127.0.0.1 --port {} --exec help {}", built("fogline-server"),
                                 free.port, redirections)}});
    Process probe({{built("fogline-probe"), "watch", "--connect", free.text()}});
    EXPECT_TRUE(runs_ticks(probe, 10)) << redirections;
    server.signal(SIGTERM);
    EXPECT_EQ(server.wait(), 0);
  }
}

TEST(Surroundings, ABanThatFindsNoRoomSaysSoAndTheOldOnesStay) {
  const ScratchFolder state;
  state.write("fogline/bans.txt", "203.0.113.7\n");
  Process server({{"sh", "-c", "ulimit -f 0; exec " + built("fogline-server") + " --bind 127.0.0.1 --port 0"},
                  {{"XDG_STATE_HOME", state.path()}}});
  EXPECT_THAT(server.ask("ban 203.0.113.8"),
              testing::AllOf(StartsWith("banned"), testing::HasSubstr("not saved: cannot write")));
  EXPECT_EQ(state.read("fogline/bans.txt"), "203.0.113.7\n");
}

TEST(Surroundings, AfterBeingSuspendedTheServerDoesNotRaceToCatchUp) {
  ServerProcess server;
  Process probe(server.probe("ada"));
  ASSERT_TRUE(runs_ticks(probe, 1));
  const double start_s = steady_seconds();
  const int before = status_of(server)["tick"];
  server.signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds(3));
  server.signal(SIGCONT);
  EXPECT_TRUE(runs_ticks(probe, 20));
  const int ticks = status_of(server)["tick"].get<int>() - before;
  EXPECT_LT(ticks, (steady_seconds() - start_s - 2.5) * 30);
}

TEST(Surroundings, SteppingTheWallClockDropsNobody) {
  const ScratchFolder folder;
  const std::string library(trimmed(shell("dpkg -L libfaketime | grep 'libfaketimeMT.so.1$'")));
  ServerProcess server("", {{"LD_PRELOAD", library},
                            {"FAKETIME_TIMESTAMP_FILE", folder.write("offset", "+0")},
                            {"FAKETIME_NO_CACHE", "1"},
                            {"FAKETIME_DONT_FAKE_MONOTONIC", "1"}});
  Process probe(server.probe("ada"));
  for (const char* offset : {"+5h", "-3h"}) {
    // The probe is held, so that a message is waiting for its acknowledgement when the clock jumps.
    ASSERT_TRUE(runs_ticks(probe, 5));
    probe.signal(SIGSTOP);
    server.ask(many("say tick", 3));
    folder.write("offset", offset);
    for (int tick = 0; tick < 45; ++tick) server.ask("echo");
    probe.signal(SIGCONT);
  }
  EXPECT_TRUE(runs_ticks(probe, 30));
  EXPECT_EQ(status_of(server)["players"].size(), 1);
}

TEST(Surroundings, AnUnsetVariableStartsNothing) {
  const std::vector<std::vector<std::string>> commands{
      {"fogline-server", "--bind", "127.0.0.1", "--port", "0", "--config"},
      {"fogline-server", "--port", "0", "--exec", "no-such-command", "--bind"},
      {"fogline-probe", "watch", "--connect"},
      {"fogline-probe", "watch", "--connect", "127.0.0.1:0", "--password"}};
  for (std::vector<std::string> words : commands) {
    const std::string flag = words.back();
    words[0] = built(words[0]);
    words.emplace_back();
    Process program({words});
    EXPECT_EQ(program.wait(), 1);
    EXPECT_THAT(program.err(), StartsWith("error: " + flag + " was given an empty value"));
  }
}

TEST(Terminal, MovesByWordsAndTypesNothingForOtherKeys) {
  Process server(
      {{built("fogline-server"), "--bind", "127.0.0.1", "--port", "0"}, {{"TERM", "xterm"}}, true});
  ASSERT_TRUE(server.prints("fogline> "));
  // Ctrl-Left, Delete, F5, Page Up, Home, Ctrl-Right and End.
  server.type("fog 77\x1b[1;5D\x1b[3~0.0\x1b[15~\x1b[5~\x1b[1~\x1b[1;5C exp2\x1b[4~5\n");
  EXPECT_TRUE(server.prints("fog exp2 0.075,")) << server.out();
}

TEST(Terminal, EditsAgainAfterCtrlZAndFg) {
  Process bash(
      {{"bash", "--norc", "-i"}, {{"TERM", "xterm"}, {"PS1", "ready$ "}, {"HISTFILE", "/dev/null"}}, true});
  const auto then_prints = [&](const std::string& keys, const char* text) {
    const std::size_t start = bash.out().size();
    bash.type(keys);
    return eventually([&] { return bash.out().find(text, start) != std::string::npos; });
  };
  ASSERT_TRUE(then_prints(built("fogline-server") + " --bind 127.0.0.1 --port 0\n", "join with"));
  ASSERT_TRUE(then_prints("fog thicker\n", "fog exp 0.005,"));
  ASSERT_TRUE(then_prints("\x1a", "ready$ "));
  EXPECT_TRUE(then_prints("fg\n", "fogline> "));
  EXPECT_TRUE(then_prints("\x1b[A", "fog thicker"));
  EXPECT_TRUE(then_prints("\nquit\n", "ready$ "));
  bash.type("exit\n");
}

TEST(Terminal, KeepsItsHistoryAcrossARestartButNoPassword) {
  const ScratchFolder state;
  const Launch launch{{built("fogline-server"), "--bind", "127.0.0.1", "--port", "0"},
                      {{"TERM", "xterm"}, {"XDG_STATE_HOME", state.path()}},
                      true};
  Process first(launch);
  ASSERT_TRUE(first.prints("fogline> "));
  first.type("set hostname Grüne Hügel\nset op_password hunter2\n");
  ASSERT_TRUE(first.prints("op_password (set)"));
  first.signal(SIGHUP);
  EXPECT_EQ(first.wait(), 0);
  EXPECT_THAT(state.read("fogline/console_history"), testing::Not(testing::HasSubstr("hunter2")));

  Process second(launch);
  ASSERT_TRUE(second.prints("fogline> "));
  second.type("\x1b[A\n");
  EXPECT_TRUE(second.prints("ran: set hostname Grüne Hügel")) << second.out();
}

// Every thread that solo play has, in one process, for ThreadSanitizer to watch.
TEST(Threads, AServerAndAClientShareAProcessAndItsTerrain) {
  const auto terrains = std::make_shared<TerrainSource>();
  Terminal terminal;
  Service service({.print = [](std::string_view) {},
                   .log = std::bind_front(&Terminal::log, &terminal),
                   .terrains = terrains});
  service.server().connections.owner_key = 7;
  service.server().settings.threads = 3;  // which seal and send, too
  ASSERT_TRUE(service.load_defaults() && service.open({loopback, 0}));
  Uplink link = Uplink::open({loopback, service.port()}).value();
  terminal.start_reading();
  const std::jthread server([&](const std::stop_token& stop) {
    service.run([&] { return stop.stop_requested(); }, std::bind_front(&Terminal::take_line, &terminal));
  });

  GameClient client({.owner_key = 7}, std::bind_front(&Uplink::send, &link), terrains);
  const Session::Ticket changed = client.session().command("map islands 3");
  EXPECT_TRUE(eventually(
      [&] {
        link.receive(std::bind_front(&GameClient::receive, &client));
        client.update(steady_seconds(), {.forward = 1});
        link.flush();
        return changed->has_value() && client.has_scene() && client.scene().map.seed == 3;
      },
      120));
  terminal.log("the client has the new map");
}

}  // namespace
}  // namespace fogline
