#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <sstream>

#include "common/protocol/arrival.hpp"
#include "common/protocol/updates.hpp"
#include "tests/bench/replay.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

std::string hex(Bytes bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) text += fmt::format("{:02x}", byte);
  return text;
}

// Returns what the client will have.
Motion write_update(BitWriter& out, MotionCodec codec, const Motion& motion, std::uint32_t tick,
                    const Motion& base, float rounded_from_m = INFINITY) {
  std::array<UpdateBatch::Source, UpdateBatch::lanes> sources;
  sources.fill({&base, &base});
  const std::size_t lane = tick % sources.size();
  sources[lane].motion = &motion;
  UpdateBatch batch;
  batch.encode(sources.data(), codec, tick, {vec3(0, 20'000, 0), rounded_from_m});
  batch.write(out, lane);
  return batch.received(lane);
}

TEST(WireFormat, IsPinnedUntilTheVersionIsRaised) {
  EXPECT_EQ(protocol_version, 2);
  EXPECT_EQ(hex(encode(Hello{.name = "ada"})), "0002008330b2300000000000000000");
  EXPECT_EQ(hex(encode(Goodbye{"no"})), "0002b8bd01");

  std::array<std::uint8_t, 200> buffer{};
  BitWriter out(buffer);
  write(out, {.sequence = 513, .tick = 7, .settled_lag = 3});
  const Motion base = Motion::of({1, 2, 3}, {60, 0, -60}, {90, 0, 10});
  write_departures(out, std::array<IdRun, 2>{{{2, 1}, {9, 300}}});
  write_record(out, Record::arrival, 0);
  write_arrival(out, {.name = "bo"}, base, 0, 1);
  write_record(out, Record::update, 4);
  write_update(out, MotionCodec(30), Motion::of({7, 2, -3}, {62, 1, -58}, {93, 0, 12}), 3, base);
  write_end(out, true);
  EXPECT_EQ(hex(out.bytes()), "01020700a49d02643101c207007f02fc03c07f007e01f017870121f6461321099908b501");
}

TEST(WireFormat, AnUpdateOfWhatHasNoAttitudeHasNoAngles) {
  std::array<std::uint8_t, 200> buffer{};
  BitWriter out(buffer);
  const Motion base = Motion::of({1, 2, 3}, {60, 0, -60});
  write_update(out, MotionCodec(30), Motion::of({7, 2, -3}, {62, 1, -58}), 3, base);
  write_update(out, MotionCodec(30), Motion::of({45, 4, -30}, {70, 5, -40}), 20, base, 0);
  EXPECT_EQ(hex(out.bytes()), "122124115196a2f406");
}

RC_GTEST_PROP(WireFormat, AnyMotionSurvivesAnyBaseline, (std::uint64_t seed)) {
  Random random(seed);
  const float scale = std::pow(10.0f, random.between(-4, 0));
  const auto any_motion = [&] {
    return Motion::of(random_direction(random) * 14'000.0f * scale,
                      random_direction(random) * 1500.0f * scale,
                      random_direction(random) * (random.chance(0.3f) ? 0 : 400 * scale));
  };
  Motion base = any_motion();
  Motion motion = any_motion();
  base.tick = UINT32_MAX - 2;
  motion.tick = base.tick + random.below(random.chance(0.5f) ? 20 : 100'000);
  const MotionCodec codec(30 + static_cast<int>(random.below(91)));

  std::array<std::uint8_t, max_record_bytes + BitWriter::slack_bytes> buffer{};
  BitWriter out(buffer);
  RC_ASSERT(write_update(out, codec, motion, motion.tick, base) == motion);
  BitReader in(out.bytes());
  RC_ASSERT(read_update(in, codec, motion.tick, base) == motion);
  RC_ASSERT(in.ok());

  BitWriter coarse_out(buffer);
  const Motion rounded = write_update(coarse_out, codec, motion, motion.tick, base, 0);
  BitReader coarse_in(coarse_out.bytes());
  RC_ASSERT(read_update(coarse_in, codec, motion.tick, base) == rounded);
  RC_ASSERT(glm::distance(vec3(rounded.position), vec3(motion.position)) < 3.5f);
}

TEST(Replay, KeepsItsAccuracyInExactlyTheseBytes) {
  const Trace trace = make_trace(32, 300, 1000, 5);
  const ReplayResult usual = replay(trace, {}).value();
  EXPECT_EQ(usual.bytes, 561'087);
  EXPECT_GT(usual.max_px, 0.9f);
  EXPECT_LE(usual.max_px, 1);
  EXPECT_EQ(usual.unknown, 0);

  const ReplayResult exact = replay(trace, {.pixel_tolerance = 0}).value();
  EXPECT_EQ(exact.bytes, 1'370'362);
  EXPECT_EQ(exact.max_px, 0);

  const ReplayResult lossy = replay(trace, {.loss = 0.05f}).value();
  EXPECT_EQ(lossy.bytes, 604'646);
  EXPECT_LE(lossy.p99_px, 2.5f);
}

TEST(Replay, ReadsATraceAsASpreadsheetSavesItAndNamesABadLine) {
  const auto read = [](const std::string& csv) {
    std::istringstream stream(csv);
    return read_trace(stream, "t.csv");
  };
  const std::string header = "\xEF\xBB\xBF\"Craft\",Tick,x,y,z,vx,vy,vz,yaw,pitch,roll\r\n";
  EXPECT_EQ(read(header + "0,0,1,2,3,0,0,0,0,0,0\r\n\r\n1,0, 4,5,6,0,0,0,0,0,0")->ticks.at(0).at(1).position,
            vec3(4, 5, 6));
  EXPECT_THAT(read(header + "0,0,1,2,three,0,0,0,0,0,0").error(),
              testing::StartsWith("t.csv:2: z must be a number"));
  EXPECT_THAT(read("tick;craft").error(), testing::HasSubstr("no column 'x'"));
  EXPECT_TRUE(read("tick;craft;x;y;z;vx;vy;vz;yaw;pitch;roll\r0;0;1;2;3;0;0;0;0;0;0\r0;1;4;5;6;0;0;0;0;0;0"));
  EXPECT_THAT(read(header + "0,0,\xB5").error(), testing::StartsWith("t.csv:2: this is not UTF-8"));
}

TEST(Replication, AStillWorldCostsOnlyTheOwnCraft) {
  Match match;
  Seat& pilot = match.join("pilot");
  match.must("teleport pilot 0 2000 0");
  for (int i = 0; i < 200; ++i) match.must(fmt::format("spawn marker {} 2000 -100", i));
  match.play(2);
  const std::size_t before = pilot.bytes_sent_to;
  match.play(1);
  EXPECT_EQ(pilot.session().replica().size(), 200);
  EXPECT_LE(pilot.bytes_sent_to - before, 30 * 34);
}

TEST(Replication, JoiningCostsNobodyElseAnythingOnACrowdedServer) {
  Match match({"fog range 10"});
  for (int i = 0; i < 40; ++i) match.connect({});
  Seat& early = match.seats().front();
  match.play(1);
  match.must("teleport " + early.session().welcome().name + " 0 3900 0");
  const auto second_of_traffic = [&] {
    const std::size_t before = early.bytes_sent_to;
    match.play(1);
    return early.bytes_sent_to - before;
  };
  second_of_traffic();
  const std::size_t quiet = second_of_traffic();
  for (int i = 0; i < 200; ++i) match.connect({});
  EXPECT_LT(second_of_traffic(), quiet + 600);
  EXPECT_EQ(match.server.connections.players().size(), 240);
}

}  // namespace
}  // namespace fogline
