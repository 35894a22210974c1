// A server in a fleet, beside a stand-in for Agones's sidecar.
#include "server/monitoring/agones.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "server/monitoring/sidecar.hpp"
#include "tests/e2e/json.hpp"
#include "tests/e2e/manual.hpp"
#include "tests/e2e/tcp_socket.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;
using testing::Not;

struct StandIn : Process {
  explicit StandIn(int port, const std::string& state = "Scheduled")
      : Process(
            {{"python3", FOGLINE_SOURCE_DIR "/tests/e2e/agones_sidecar.py", std::to_string(port), state}}) {
    EXPECT_TRUE(prints("listening")) << err();
  }
};

struct AgonesTest : testing::Test {
  int port = TcpSocket().port();
  ServerProcess server{"set max_clients 16",
                       {{"AGONES_SDK_HTTP_PORT", std::to_string(port)}},
                       built("fogline-server"),
                       {"--agones"}};
};

TEST_F(AgonesTest, AServerIsReadyPlaysItsAllocationAndShutsDownWhenOverAndEmpty) {
  ASSERT_TRUE(server.logs("no answer; trying again"));
  StandIn sidecar(port);
  ASSERT_TRUE(sidecar.prints("200 POST /ready {}") && sidecar.prints("200 POST /health {}"));
  const std::string key = status_of(server)["key"];
  EXPECT_LT(sidecar.out().find(fmt::format(R"({{"key":"fingerprint","value":"{}"}})", key)),
            sidecar.out().find("/ready"));

  sidecar.type(R"({"map": "islands", "mode": "dogfight", "fog": "peasoup"})"
               "\n");
  ASSERT_TRUE(server.logs("now playing dogfight on islands in peasoup"));
  Process ada(server.probe("ada"));
  EXPECT_TRUE(sidecar.prints(R"(200 PATCH /v1beta1/counters/players {"count":"1"})"));
  EXPECT_THAT(sidecar.out(), HasSubstr(R"({"capacity":"16"})"));
  server.ask("set time_limit 0.01");
  ASSERT_TRUE(ada.prints("he round") && runs_ticks(ada, 10));
  EXPECT_THAT(sidecar.out(), Not(HasSubstr("/shutdown")));
  ada.signal(SIGTERM);
  EXPECT_TRUE(sidecar.prints("200 POST /shutdown {}"));
  EXPECT_EQ(server.wait(), 0);
}

TEST_F(AgonesTest, AnnotationsAreValuesAndOneThatIsWrongChangesNothing) {
  StandIn sidecar(port);
  ASSERT_TRUE(sidecar.prints("/ready"));
  sidecar.type(R"({"map": "islands", "mode": "dogfight; set hostname Taken\nquit", "exec": "quit"})"
               "\n");
  EXPECT_TRUE(sidecar.prints(R"({"key":"error","value":"there is no mode 'dogfight; set hostname)"));
  EXPECT_THAT(server.ask("status"), testing::StartsWith("Fogline: freeflight on alps"));
}

TEST_F(AgonesTest, ASidecarThatRestartsIsToldAgainButAnAllocatedServerIsNeverReadyAgain) {
  EXPECT_TRUE(StandIn(port).prints(R"("count")"));
  {
    StandIn forgetful(port);
    EXPECT_TRUE(forgetful.prints("fingerprint") && forgetful.prints("/ready"));
  }
  StandIn allocated(port, "Allocated");
  ASSERT_TRUE(server.logs("allocated by Agones") && allocated.prints(R"("count")"));
  EXPECT_THAT(allocated.out(), Not(HasSubstr("/ready")));
}

TEST(Sidecar, IsNotToldOfReadinessUntilItHasSaidWhetherTheServerIsAllocated) {
  const int port = TcpSocket().port();
  Sidecar sidecar(port);
  StandIn allocated(port, "Allocated");
  sidecar.ticked();
  sidecar.count_players(1, 2);
  ASSERT_TRUE(allocated.prints(R"("count")"));
  EXPECT_THAT(allocated.out(), Not(HasSubstr("/ready")));
}

TEST(Sidecar, HearsOfHealthOnlyWhileTheServerTicks) {
  const int port = TcpSocket().port();
  StandIn stand_in(port);
  Sidecar sidecar(port);
  sidecar.ticked();
  ASSERT_TRUE(stand_in.prints("/health"));
  // That nothing comes can be shown only by waiting for longer than it would take.
  std::this_thread::sleep_for(std::chrono::milliseconds(1700));
  EXPECT_EQ(stand_in.out().find("/health"), stand_in.out().rfind("/health"));
  sidecar.ticked();
  EXPECT_TRUE(eventually([&] { return stand_in.out().find("/health") != stand_in.out().rfind("/health"); }));
}

TEST(MatchLife, EndsWhenNobodyComesOrEveryoneHasGoneForAWhile) {
  MatchLife unvisited(100);
  EXPECT_FALSE(unvisited.is_done(true, 399));
  EXPECT_TRUE(unvisited.is_done(true, 400));
  MatchLife abandoned(0);
  EXPECT_FALSE(abandoned.is_done(false, 1000));
  EXPECT_FALSE(abandoned.is_done(true, 1029));
  EXPECT_TRUE(abandoned.is_done(true, 1030));
}

TEST(Fleet, ItsConfigIsGoodAndItsImageHasAllThatTheServerLoads) {
  const ScratchFolder folder;
  const std::string fleet = page_text("configs/agones/fleet.yaml");
  const std::size_t start = fleet.find("server.cfg: |\n") + 14;
  shell("'" FOGLINE_SOURCE_DIR "/scripts/stage-image' '" FOGLINE_BUILD_DIR "' " + folder.path());
  EXPECT_EQ(shell(fmt::format("{} --check --config {}", folder.path("root/usr/bin/fogline-server"),
                              folder.write("server.cfg", fleet.substr(start, fleet.find("---") - start)))),
            "the config is good\n");
  EXPECT_THAT(shell("find " + folder.path("root")),
              testing::AllOf(HasSubstr("/libenet.so"), HasSubstr("/ld-linux")));
}

}  // namespace
}  // namespace fogline
