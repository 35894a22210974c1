// Drifting clouds: the same on both sides, free on the wire, and held to the three promises.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <bit>

#include "common/world/clouds.hpp"
#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

std::vector<FogBank> clouds_at(std::uint32_t tick, int tick_rate = 30, std::uint32_t seed = 7) {
  std::vector<FogBank> banks;
  add_clouds(banks, {max_fog_clouds, 0.06f}, {seed, {300, 100, -600}}, tick, tick_rate);
  return banks;
}

FogBank fullest_cloud(const Match& match) {
  return std::ranges::max(match.server.weather.published()->field.banks, {}, &FogBank::radius_m);
}

TEST(Clouds, HaveTheSameBitsOnEveryMachineAndDifferBetweenMaps) {
  std::uint64_t digest = 0;
  for (const FogBank& bank : clouds_at(123'456)) {
    for (const float value : {bank.centre.x, bank.centre.y, bank.centre.z, bank.radius_m, bank.density})
      digest = hash(digest + std::bit_cast<std::uint32_t>(value));
  }
  EXPECT_EQ(digest, 12571668575058817367U);
  EXPECT_NE(clouds_at(0, 30, 1)[0].centre, clouds_at(0, 30, 2)[0].centre);
}

TEST(Clouds, FormDriftAndDissolveWithoutAJumpEvenAsTheTickWraps) {
  for (const int tick_rate : {30, 120}) {
    const auto step = static_cast<std::uint32_t>(tick_rate / 2);
    int rebirths = 0;
    for (std::uint32_t tick = -200 * step; tick != 200 * step; tick += step) {
      const std::vector<FogBank> before = clouds_at(tick, tick_rate);
      const std::vector<FogBank> after = clouds_at(tick + step, tick_rate);
      for (std::size_t i = 0; i < before.size(); ++i) {
        const float moved_m = glm::distance(before[i].centre, after[i].centre);
        ASSERT_NEAR(before[i].density, after[i].density, 0.002);
        ASSERT_GT(moved_m, 2);
        if (moved_m < 3) continue;
        ASSERT_LT(std::max(before[i].density, after[i].density), 0.0001);
        ++rebirths;
      }
    }
    EXPECT_NEAR(rebirths, max_fog_clouds, 3);
  }
}

TEST(Clouds, CostNoBytesWhileTheyMoveAndTheClientsMoveWithTheServers) {
  const auto bytes_with = [](const std::string& weather) {
    Match match({.setup = weather, .counters_about_to_wrap = true});
    Referee referee(match, "pilot", {.delay_s = 0.05});
    match.play(1);
    const std::size_t before = referee.seat.bytes_sent_to;
    const vec3 first = referee.seat.scene().fog.banks.at(0).centre;
    match.play(3);
    EXPECT_EQ(referee.verdict(), "");
    return std::pair(referee.seat.bytes_sent_to - before,
                     glm::distance(first, referee.seat.scene().fog.banks.at(0).centre));
  };
  const auto [bytes, moved_m] = bytes_with("fog clouds 32");
  EXPECT_EQ(bytes, bytes_with("fog bank 0 0 0 10 0.1").first);
  EXPECT_NEAR(moved_m, 16.5, 1);
}

TEST(Clouds, TakeWhatIsInsideOffTheWireUntilTheyDriftAway) {
  Match match({"fog none; set terrain_culling 0; fog clouds 12 0.3"});
  Referee referee(match, "pilot", link_budget);
  referee.seat.frame_s = 1.0 / 15;
  const vec3 centre = fullest_cloud(match).centre;
  match.must(fmt::format("teleport pilot {}; spawn marker {}", words_of(centre + vec3(0, 900, 0)),
                         words_of(centre)));
  match.play(1);
  EXPECT_THAT(referee.seat.seen(Kind::marker), testing::IsEmpty());
  ASSERT_TRUE(match.play_until([&] { return referee.sightings > 60; }, 90));
  EXPECT_EQ(referee.verdict(), "");
}

RC_GTEST_PROP(Clouds, LetNothingPopOnAFlightThroughThem, (std::uint64_t seed)) {
  Random random(seed);
  Match match({.setup = fmt::format("fog none; fog clouds 18 {}", random.between(0.2f, 0.6f)), .seed = seed});
  Referee referee(match, "pilot", link_budget);
  const vec3 centre = fullest_cloud(match).centre;
  match.must(fmt::format("teleport pilot {} 0 0; spawn drones 20 {} 200", words_of(centre + vec3(0, 60, 300)),
                         words_of(centre)));
  match.play(1.2);
  referee.seat.stick.forward = 1;
  match.must(random.chance(0.5f) ? "fog for pilot fade 3 clouds off" : "fog fade 3 preset cumulus");
  match.play(4);
  RC_ASSERT(referee.verdict() == "");
  RC_PRE(referee.withheld > 0);  // a thin cloud may hide nothing
}

TEST(Clouds, LeakNothingOfWhatHappensInside) {
  const auto payloads_with = [](int hidden_markers) {
    Match match({"fog none; set terrain_culling 0; fog clouds 12 0.5"});
    Seat& pilot = match.join("pilot");
    const vec3 centre = fullest_cloud(match).centre;
    match.must("teleport pilot " + words_of(centre + vec3(0, 900, 0)));
    match.play(0.5);
    std::vector<std::uint8_t> sent;
    pilot.on_sent = [&](Channel, Bytes bytes) { sent.insert(sent.end(), bytes.begin(), bytes.end()); };
    for (int i = 0; i < hidden_markers; ++i) match.must("spawn marker " + words_of(centre + vec3(i, 0, 0)));
    match.play(2);
    return sent;
  };
  EXPECT_EQ(payloads_with(0), payloads_with(5));
}

}  // namespace
}  // namespace fogline
