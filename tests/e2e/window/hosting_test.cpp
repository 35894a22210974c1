// The game's connection to a server in its own process.
#include <gtest/gtest.h>

#include <atomic>

#include "client/app/server_connection.hpp"
#include "common/base/time.hpp"
#include "tests/support/process.hpp"

namespace fogline {
namespace {

TEST(OwnServer, OutlivesAGameThatStoodStillForTooLong) {
  std::atomic<bool> dropped = false;
  const auto log = [&](std::string_view line) {
    if (line.find("stopped answering") != std::string_view::npos) dropped = true;
  };
  ServerConnection connection({}, "ada", log, log);
  const auto tick_once_flying = [&] {
    connection.update(steady_seconds(), {});
    const GameClient* client = connection.ended() ? nullptr : connection.client();
    return client != nullptr && client->session().joined() ? client->session().replica().tick() : 0;
  };
  ASSERT_TRUE(eventually([&] { return tick_once_flying() > 0; }));
  const Tick before = tick_once_flying();

  ASSERT_TRUE(eventually([&] { return dropped.load(); }));
  ASSERT_TRUE(eventually([&] { return tick_once_flying() > before + 10 * min_tick_rate; }));
  EXPECT_EQ(connection.client()->session().welcome().name, "ada");
  EXPECT_TRUE(connection.client()->session().is_operator());
}

}  // namespace
}  // namespace fogline
