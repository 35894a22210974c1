#include <gmock/gmock.h>

#include <csignal>

#include "common/net/udp_socket.hpp"
#include "tests/e2e/json.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;

std::string refusal(std::vector<std::string> arguments) {
  Process program({std::move(arguments)});
  EXPECT_EQ(program.wait(), 1);
  EXPECT_THAT(program.err(), MatchesRegex("error: [^\n]*\n"));
  return program.err();
}

TEST(Programs, EachHasHelpAndAVersion) {
  for (const std::string name : {"fogline-server", "fogline-probe", "fogline-bench"}) {
    EXPECT_THAT(shell(built(name) + " --help"), HasSubstr(name + " [OPTIONS]"));
    EXPECT_THAT(shell(built(name) + " --version"), StartsWith(name + " 0."));
    EXPECT_THAT(refusal({built(name), "--bogus"}), HasSubstr("--help"));
  }
}

TEST(Programs, AServerThatCannotStartSaysWhyInOneLine) {
  const ScratchFolder folder;
  const ServerProcess other;
  const auto starting_with = [&](const std::string& flag, const std::string& value) {
    return refusal({built("fogline-server"), "--bind", "127.0.0.1", "--port",
                    std::to_string(other.endpoint.port), flag, value});
  };
  EXPECT_THAT(starting_with("--exec", "fog none"), HasSubstr("Address already in use"));
  EXPECT_THAT(starting_with("--config", folder.write("a.cfg", "fog none\r\nfog exp 0,02")),
              HasSubstr("a.cfg:2: the density '0,02' has a comma"));
  EXPECT_THAT(starting_with("--config", folder.path("absent.cfg")), HasSubstr("No such file"));
  EXPECT_THAT(starting_with("--exec", "mode tennis"), HasSubstr("--exec:1: there is no mode 'tennis'"));
}

TEST(Programs, WhatIsPastTheNewRangeLeavesTheWire) {
  ServerProcess server("spawn marker 0 2000 -200; spawn marker 0 2000 -600", {{"LC_ALL", "de_DE.UTF-8"}});
  Process ada(server.probe("ada"));
  Process bo(server.probe("bo"));
  ASSERT_TRUE(server.logs("ada joined") && server.logs("bo joined"));
  server.ask("teleport ada 0 2000 0; teleport bo 900 2000 0");
  ASSERT_TRUE(comes_to_see(
      ada, [](const Json& tick) { return tick["position"][1] == 2000 && tick["entities"].size() == 3; }));

  EXPECT_THAT(server.ask("fog exp2 0.01"), HasSubstr("range of view 249.8 m"));
  ASSERT_TRUE(comes_to_have(ada, "0.01") && comes_to_have(bo, "0.01"));
  const std::string& lines = ada.out();
  const std::size_t start = lines.rfind('\n', lines.find("exp2")) + 1;
  const Json first = Json::parse(lines.substr(start, lines.find('\n', start) - start));
  ASSERT_EQ(first["entities"].size(), 1);
  EXPECT_EQ(first["entities"][0]["kind"], "marker");
  EXPECT_EQ(first["entities"][0]["position"], Json({0, 2000, -200}));
  EXPECT_THAT(
      server.ask("visible ada"),
      StartsWith("ada: 1 sent, 2 withheld: 2 by fog, 0 by hills\nmarker       200.0 m  factor 0.0183"));

  const Json status = status_of(server);
  EXPECT_NEAR(status["range"], 249.77, 0.01);
  EXPECT_EQ(status["entities"], 4);
  EXPECT_GT(status["tick_ms"]["p99"], 0);
  server.ask("fog none");
  EXPECT_TRUE(status_of(server)["range"].is_null());
}

TEST(Programs, PlayersAreToldOfAKickAFullServerAndAShutdown) {
  ServerProcess server("set max_clients 2");
  Process ada(server.probe("ada"));
  Process bo(server.probe("bo"));
  ASSERT_TRUE(server.logs("ada joined") && server.logs("bo joined"));
  EXPECT_THAT(refusal(server.probe("cy").arguments), HasSubstr("the server is full"));
  ada.type("fog toggle\n");
  EXPECT_TRUE(ada.logs("error: only operators"));

  server.ask("kick bo no loops");
  EXPECT_TRUE(bo.logs("kicked by the admin: no loops"));
  server.signal(SIGTERM);
  EXPECT_TRUE(ada.logs("the server is shutting down"));
  EXPECT_EQ(server.wait(), 0);
}

TEST(Programs, AHostThatDoesNotAnswerIsNamed) {
  const UdpSocket silent = UdpSocket::open({loopback, 0}).value();
  EXPECT_THAT(refusal({built("fogline-probe"), "watch", "--connect", silent.local().text()}),
              HasSubstr(silent.local().text() + " does not answer"));
}

TEST(Programs, CommandsWaitForAMapThatTheTickDoesNot) {
  ServerProcess server;
  const std::string replies = server.ask("status json; map canyons 9; status json");
  const Json before = Json::parse(replies.substr(0, replies.find('\n')));
  const Json after = Json::parse(replies.substr(replies.rfind('\n')));
  EXPECT_EQ(after["configstrings"]["CS_MAP"], "canyons 9");
  EXPECT_GT(after["tick"], before["tick"]);
}

TEST(Programs, ASwarmFliesAndReports) {
  ServerProcess server("spawn drones 200 0 500 0 2000");
  const Json report = Json::parse(
      shell(built("fogline-probe") + " swarm --clients 100 --seconds 1 --connect " + server.address()));
  EXPECT_EQ(report["connected"], 100);
  EXPECT_EQ(report["dropped"], 0);
  EXPECT_GT(report["visible"], 10);
  EXPECT_GE(report["delivered"], 0.99);
}

TEST(Programs, TheBenchReplaysItsOwnTrace) {
  const ScratchFolder folder;
  const Json report = Json::parse(shell(fmt::format("{0} trace --craft 8 --ticks 60 >{1}; {0} replay {1}",
                                                    built("fogline-bench"), folder.path("t.csv"))));
  EXPECT_EQ(report["updates"], 8 * 7 * 60);
  EXPECT_LE(report["error_px"]["max"], 1);
}

TEST(Terminal, CompletesRecallsAndKeepsThePromptWholeAndPasswordsOutOfHistory) {
  Process server(
      {{built("fogline-server"), "--bind", "127.0.0.1", "--port", "0"}, {{"TERM", "xterm"}}, true});
  ASSERT_TRUE(server.prints("fogline> "));
  server.type("fog thic\t\n");
  ASSERT_TRUE(server.prints("fog exp 0.005"));
  server.type("set password hunter2\n");
  ASSERT_TRUE(server.prints("password (set)"));
  server.type("\x1b[A\n");
  EXPECT_TRUE(server.prints("fog exp 0.00625"));

  // A reply comes while half of the next line is typed. It gets a line of its own, and the half comes back
  // below it.
  server.type("map islands 3\nsta");
  EXPECT_TRUE(server.prints("\r\x1b[Jmap islands 3\r\n"));
  EXPECT_TRUE(eventually([&] {
    return server.out().find("fogline> sta", server.out().find("[Jmap islands 3")) != std::string::npos;
  }));
  server.type("\x15\x04quit\n");
  EXPECT_EQ(server.wait(), 0);
  EXPECT_THAT(server.out(), Not(HasSubstr("error")));
}

}  // namespace
}  // namespace fogline
