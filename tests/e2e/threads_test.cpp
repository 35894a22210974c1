// A whole match served by several threads. It stands with the other tests that ThreadSanitizer runs.
#include <gtest/gtest.h>

#include "tests/support/match.hpp"

namespace fogline {
namespace {

using Payloads = std::vector<std::vector<std::uint8_t>>;

std::vector<Payloads> payloads_with(int threads) {
  Match match({fmt::format("set threads {}; fog range 700; fog clouds 8; mode dogfight; bots 10", threads)});
  std::vector<Payloads> payloads(50);
  for (Payloads& each : payloads) {
    Seat& seat = match.connect({}, link_budget);
    seat.frame_s = 0.1;
    seat.stick = {.forward = 1, .yaw = 0.3f, .fire = true};
    seat.on_sent = [&each](Channel, Bytes bytes) { each.emplace_back(bytes.begin(), bytes.end()); };
  }
  match.play(1);
  for (Seat& seat : match.seats()) seat.client->press(pressed_tools[seat.peer % pressed_tools.size()]);
  match.play(6);
  EXPECT_EQ(match.server.workers().threads(), std::max(threads, 1));
  return payloads;
}

TEST(Threads, EveryClientIsSentTheSameBytesHoweverManyThereAre) {
  const std::vector<Payloads> alone = payloads_with(0);
  ASSERT_GT(alone.back().size(), 150);
  EXPECT_TRUE(payloads_with(2) == alone);
  EXPECT_TRUE(payloads_with(5) == alone);
}

}  // namespace
}  // namespace fogline
