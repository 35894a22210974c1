// The format: what goes in comes out, and a file that is not right gets an error.
#include <gmock/gmock.h>

#include <bit>
#include <fstream>
#include <map>
#include <set>

#include "common/base/text.hpp"
#include "common/recording/recording_writer.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/taping.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

std::string first_bytes() {
  std::ostringstream bytes;
  bytes << std::ifstream(first_recording, std::ios::binary).rdbuf();
  return bytes.str();
}

// The first error on the way through it, or how many moments it has.
std::string fate_of(std::string bytes) {
  auto recording = open_bytes(std::move(bytes));
  if (!recording) return recording.error();
  for (int i = 0; i < recording->moments(); ++i) {
    if (const auto moment = recording->moment(i); !moment) return moment.error();
  }
  if (!recording->ending()) return recording->ending().error();
  return fmt::format("{} moments{}", recording->moments(), recording->is_cut_short() ? ", cut short" : "");
}

std::string described(const Look& look, const Motion& motion) {
  return fmt::format("{} {} {} {} {} {} at {} {} {} by {} {} {} facing {} {} {}\n", traits(look.kind).name,
                     look.name, look.radius_m, look.color.g, look.team, look.born, motion.position.x,
                     motion.position.y, motion.position.z, motion.velocity.x, motion.velocity.y,
                     motion.velocity.z, motion.angles.x, motion.angles.y, motion.angles.z);
}

std::string described(const ScoreRow& row, const Craft& craft, int health, const Fog& fog,
                      std::size_t banks) {
  return fmt::format("{} {} {} {} at {} {} {} facing {} {}, {} {}, fog {} {} {} {}\n", row.name, row.team,
                     row.score, row.deaths, craft.position.x, craft.position.y, craft.position.z, craft.yaw,
                     craft.pitch, health, craft.charge, static_cast<int>(fog.type), fog.density, fog.color.r,
                     banks);
}

std::string described(const Moment& moment) {
  std::string text = fmt::format("{} {} {:08x} {}\n", moment.tick, moment.land->name,
                                 moment.land->terrain->checksum(), moment.match->heading.mode);
  for (const RecordedPilot& pilot : moment.pilots) {
    const RecordedWeather& weather = moment.weathers[pilot.weather];
    if (pilot.card)
      text +=
          described(pilot.card->row, pilot.craft, pilot.health, weather.fog, weather.field().banks.size());
  }
  for (const RecordedEntity& entity : moment.entities)
    text += entity.serial != 0 ? described(entity.look, entity.motion) : "";
  return text;
}

std::string described(Server& server) {
  const World& world = server.world;
  std::string text =
      fmt::format("{} {} {:08x} {}\n", world.tick(), server.weather.published()->strings[cs_map],
                  world.terrain().checksum(), server.game.mode());
  for (const Pilot* pilot : world.pilots()) {
    const Published& weather = *server.weather.published(pilot->id);
    text += described(server.game.scores().row_of(*pilot, 0), pilot->craft, pilot->health, weather.fog,
                      weather.field.banks.size());
  }
  const Entities& entities = world.entities();
  for (std::size_t slot = 0; slot < entities.bodies().size(); ++slot)
    text += entities.bodies()[slot].serial != 0 ? described(entities.looks()[slot], entities.motions()[slot])
                                                : "";
  return text;
}

TEST(Recording, HoldsEveryEntityPilotAndFogThroughChangesOfMapModeAndPlayers) {
  for (const int tick_rate : {30, 50, 120}) {
    Match match({.setup = fmt::format(
                     "set tick_rate {}; fog preset cloudsea; mode hunt; bots 3; spawn drones 5 0 600 0 300",
                     tick_rate),
                 .counters_about_to_wrap = true});
    Brawl brawl(match, 4, {match.server.world.home() + vec3(0, 400, 0), 300}, 1);
    Taping taping(match.server);
    std::map<Tick, std::string> truth;
    match.before_tick = [&] { brawl.steer(); };
    match.after_tick = [&] {
      taping.after_tick();
      truth[match.server.world.tick()] = described(match.server);
    };
    Seat& ann = match.join("ann");
    match.must("fog for ann fade 2 linear 10 300; fog bank 0 500 0 200 0.05");
    match.play(3);
    match.leave(ann);
    match.must("bots 1; despawn; mode capture; bots 4");
    match.play(6);
    ASSERT_TRUE(match.server.change_map("islands", 9));
    match.must("mode storm");
    match.play(2);

    Recording recording = open_bytes(taping.finish()).value();
    EXPECT_FALSE(recording.is_cut_short());
    EXPECT_NEAR(recording.moments() * recording.heading().moment_s(), match.now_s(), 0.08);
    // Forwards, and then backwards across chunks and maps.
    for (int i = 0; i < recording.moments(); ++i)
      ASSERT_EQ(described(**recording.moment(i)), truth[recording.heading().tick_of(i)]);
    for (int i = recording.moments() - 1; i >= 0; i -= 37)
      ASSERT_EQ(described(**recording.moment(i)), truth[recording.heading().tick_of(i)]);
  }
}

TEST(Recording, TheFirstVersionStillOpensWhole) {
  Recording recording = Recording::open(first_recording).value();
  EXPECT_EQ(recording.heading().hostname, "The first recording");
  EXPECT_EQ(recording.moments(), 302);
  std::vector<std::string> marks;
  for (const Mark& mark : recording.marks()) marks.push_back(mark.pilot + " " + mark.text);
  EXPECT_THAT(marks, testing::IsSupersetOf({"Åsa capture", "Åsa Kestrel"}));
  std::uint64_t sum = 0;
  std::string said;
  for (int i = 0; i < recording.moments(); ++i) {
    const Moment& moment = **recording.moment(i);
    for (const char letter : described(moment)) sum = sum * 131 + static_cast<std::uint8_t>(letter);
    for (const FogBank& bank : moment.weathers[0].field().banks)
      sum = sum * 131 + std::bit_cast<std::uint32_t>(bank.centre.x);
    for (const Notice& notice : moment.notices) said += notice.text + "\n";
  }
  EXPECT_EQ(sum, 898788328590068220U);
  EXPECT_THAT(said, HasSubstr("Åsa: good luck\n"));
}

TEST(Recording, CutAnywhereItPlaysUpToTheLastWholeChunk) {
  const std::string bytes = first_bytes();
  std::set<std::string> fates;
  for (std::size_t size = 0; size < bytes.size();
       size += 1 + (size > 300 && size + 40 < bytes.size() ? 400 : 0)) {
    const std::string fate = fate_of(bytes.substr(0, std::min(size, bytes.size() - 1)));
    fates.insert(fate.ends_with("moments, cut short") ? "cut short" : fate);
  }
  EXPECT_THAT(fates,
              testing::UnorderedElementsAre("tape is not a Fogline recording", "tape is damaged at 0:00",
                                            "tape is empty: it ends before its first moment", "cut short"));
  EXPECT_EQ(fate_of(bytes.substr(0, bytes.size() - 1)), "302 moments, cut short");
}

TEST(Recording, AChangedByteOrAMissingChunkIsAnError) {
  const std::string bytes = first_bytes();
  for (std::size_t at = 0; at < bytes.size(); at += at < 40 ? 1 : 331) {
    std::string spoilt = bytes;
    spoilt[at] ^= 0x55;
    EXPECT_THAT(fate_of(spoilt), testing::StartsWith("tape ")) << at;
  }
  std::vector<UnpackedBlock> blocks = blocks_of(bytes);
  blocks.erase(blocks.begin() + 4, blocks.begin() + 6);
  EXPECT_EQ(fate_of(file_of(blocks)), "tape is damaged at 0:04");
  EXPECT_THAT(fate_of(bytes + "more"), HasSubstr("is damaged at"));
}

TEST(Recording, ANewerOneSaysSo) {
  std::string bytes = first_bytes();
  bytes[8] = 2;
  EXPECT_EQ(fate_of(bytes),
            "tape needs a newer Fogline: its format is version 2, and this one reads up to 1");
  std::vector<UnpackedBlock> blocks = blocks_of(first_bytes());
  blocks[0].bytes.replace(blocks[0].bytes.find("missile"), 7, "torpedo");
  EXPECT_EQ(fate_of(file_of(blocks)), "tape needs a newer Fogline: it has entities of the kind 'torpedo'");
}

TEST(Recording, KindsGoByTheirNamesAndNotByTheirOrder) {
  std::vector<UnpackedBlock> blocks = blocks_of(first_bytes());
  RecordingHeading heading = parse_heading(blocks[0].bytes).value();
  std::swap(heading.kinds.front(), heading.kinds.back());
  blocks[0].bytes = encode(heading);
  Recording recording = open_bytes(file_of(blocks)).value();
  EXPECT_THAT(described(**recording.moment(0)), HasSubstr("token Åsa"));
}

TEST(Recording, OpensWhateverValuesTheMapsOfItsReleaseHad) {
  std::vector<UnpackedBlock> blocks = blocks_of(first_bytes());
  const Land land = parse_land(blocks[1].bytes).value();
  blocks[1].bytes.replace(blocks[1].bytes.find("faults"), 6, "eroded");
  Recording recording = open_bytes(file_of(blocks)).value();
  const Land& read = *recording.moment(0).value()->land;
  EXPECT_EQ(read.terrain->checksum(), land.terrain->checksum());
  Map expected = land.map;
  expected.faults = Map().faults;
  EXPECT_EQ(map_text(read.map), map_text(expected));
}

TEST(Recording, ABombIsRefusedUnopened) {
  const std::string bomb(max_unpacked_bytes(BlockType::chunk) + 1, '\0');
  const std::string block = make_block(BlockType::chunk, std::span(&bomb, 1));
  ASSERT_LT(block.size(), 5000);
  EXPECT_EQ(unpack_block(BlockType::chunk, std::string_view(block).substr(BlockHeader::bytes)), std::nullopt);
}

// The writer is given what no server would give it.
std::string fate_with(const std::function<void(Moment&)>& spoil) {
  Moment moment = **Recording::open(first_recording).value().moment(0);
  spoil(moment);
  RecordingWriter writer({});
  writer.add(moment, {});
  writer.finish();
  return fate_of(writer.take_bytes());
}

TEST(Recording, NumbersThatMakeNoSenseAreDamage) {
  const std::string damaged = "tape is damaged at 0:00";
  EXPECT_EQ(fate_with([](Moment&) {}), "1 moments");
  EXPECT_EQ(fate_with([](Moment& moment) { moment.weathers[0].fog.density = NAN; }), damaged);
  EXPECT_EQ(fate_with([](Moment& moment) { moment.weathers[0].fog.banks = {{{}, 0, 1}}; }), damaged);
  EXPECT_EQ(fate_with([](Moment& moment) { moment.weathers[0].fog = {FogType::linear, 0, 5, 5}; }), damaged);
  EXPECT_EQ(fate_with([](Moment& moment) { moment.weathers.clear(); }), damaged);
  EXPECT_EQ(fate_with([](Moment& moment) { moment.pilots[0].weather = 99; }), damaged);
  EXPECT_EQ(fate_with([](Moment& moment) { moment.pilots.clear(); }), damaged);
  EXPECT_EQ(fate_with([](Moment& moment) { moment.entities.resize(max_recorded_entities + 1); }), damaged);
}

TEST(Recording, ItsTextComesOutPrintable) {
  std::vector<UnpackedBlock> blocks = blocks_of(first_bytes());
  blocks[0].bytes.replace(blocks[0].bytes.find("first"), 5, "\x1b[2J\xff");
  EXPECT_EQ(open_bytes(file_of(blocks))->heading().hostname, printable("The \x1b[2J\xff recording"));
}

}  // namespace
}  // namespace fogline
