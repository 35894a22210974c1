// The tools that admins already have, against the real server.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/e2e/json.hpp"
#include "tests/e2e/manual.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string rconclt(const ServerProcess& server, const std::string& password, const std::string& command) {
  // Debian's own Python has the package, and may not be the first on the path.
  return shell(fmt::format("PATH=/usr/bin:/bin rconclt {}@{} '{}'", password, server.address(), command));
}

TEST(AdminTools, RconIsOffUntilItHasAPasswordAndThenChangesTheFog) {
  ServerProcess server("bots 100");
  EXPECT_THROW(rconclt(server, "sesame", "fog none"), std::runtime_error);
  server.ask("set rcon_password sesame");
  EXPECT_THROW(rconclt(server, "guess", "fog none"), std::runtime_error);
  EXPECT_THAT(rconclt(server, "sesame", "fog exp 0.01"), HasSubstr("range of view 623.8 m"));
  EXPECT_THAT(rconclt(server, "sesame", "status"), HasSubstr("'more' shows them"));
  EXPECT_THAT(rconclt(server, "sesame", "more"), HasSubstr("  99 "));
  EXPECT_TRUE(server.logs("rcon from 127.0.0.1 ran: fog exp 0.01"));
  EXPECT_THAT(server.err() + server.out(), Not(HasSubstr("sesame")));
}

TEST(AdminTools, TheHostingGuidesScriptGetsALongStatusWhole) {
  ServerProcess server("set rcon_password k7//Qz9Xb==; bots 100");
  EXPECT_THROW(rconclt(server, "k7", "echo in"), std::runtime_error);
  const ScratchFolder folder;
  const Json status =
      Json::parse(shell(fmt::format("PATH=/usr/bin:/bin server=k7//Qz9Xb==@{} bash {}", server.address(),
                                    folder.write("status", code_in("docs/hosting.md", "bash")))));
  EXPECT_EQ(status["players"].size(), 100);
}

TEST(AdminTools, StrangersHoldingRconOpenDoNotLockTheAdminOut) {
  ServerProcess server("set rcon_password sesame");
  Process strangers(
      {{"bash", "-c",
        fmt::format("for i in {{1..80}}; do exec {{fd}}<>/dev/tcp/127.0.0.1/{}; done; echo open; read",
                    server.endpoint.port)}});
  ASSERT_TRUE(strangers.prints("open"));
  EXPECT_THAT(rconclt(server, "sesame", "echo in"), HasSubstr("in"));
}

TEST(AdminTools, QuakestatListsTheMapThePlayersAndTheFog) {
  ServerProcess server("set hostname Misty Hills; map islands 1; fog exp2 0.01; bots 100");
  Process probe(server.probe("ada"));
  ASSERT_TRUE(server.logs("ada joined"));
  const std::string listing = shell("quakestat -srcip 127.0.0.1 -R -P -q3s " + server.address());
  for (const char* part :
       {"Misty Hills", "islands", " 1/256", "bots=100", "ada", "fog_type=exp2", "fog_range=250"})
    EXPECT_THAT(listing, HasSubstr(part));
}

TEST(AdminTools, APrivateServerAndLoginWorkOverTheWire) {
  ServerProcess server("set password sesame; set op_password hunter2");
  Process stranger(server.probe("stranger"));
  EXPECT_TRUE(stranger.logs("needs a password"));
  Launch member = server.probe("ada");
  member.arguments.insert(member.arguments.end(), {"--password", "sesame"});
  Process ada(member);
  ada.type("login hunter2\nfog exp 0.02\n");
  EXPECT_TRUE(comes_to_have(ada, "0.02"));
  EXPECT_TRUE(server.logs("ada ran: fog exp 0.02"));
}

TEST(AdminTools, BansSurviveAKillInMidWrite) {
  const ScratchFolder state;
  ServerProcess first("ban 127.0.0.1", {{"XDG_STATE_HOME", state.path()}});
  for (int i = 0; i < 1000; ++i) first.type(fmt::format("ban 198.51.{}.{}\n", i / 200, i % 200));
  ASSERT_TRUE(first.prints("banned 198.51.0.20\n"));
  first.signal(SIGKILL);
  first.wait();

  ServerProcess second("", {{"XDG_STATE_HOME", state.path()}});
  EXPECT_THAT(second.ask("bans"), testing::ContainsRegex("\n198.51.0.20(\n|$)"));
  EXPECT_TRUE(Process(second.probe("pest")).logs("you are banned"));
}

}  // namespace
}  // namespace fogline
