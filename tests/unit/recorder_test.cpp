// The server's side of recording: the commands, the files, and a disk that is slow.
#include <gmock/gmock.h>

#include <fstream>

#include "common/recording/folder.hpp"
#include "server/admin/recordings.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"
#include "tests/support/taping.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

struct Recorded : testing::Test {
  explicit Recorded(const MatchOptions& options = {.setup = "mode dogfight; bots 2",
                                                   .secret = 0x5EC4E75EC4E75EC4})
      : match(options) {
    EXPECT_TRUE(recordings->open());
    match.after_tick = [this] { recordings->after_tick(0); };
  }

  // It waits for an answer that the recorder's thread has to give.
  std::string run(const std::string& command) {
    std::string reply;
    Shell shell(match.server.console, {}, [&](const Answer& answer) { reply = answer_text(answer); });
    shell.submit(command);
    eventually([&] { return shell.run(SIZE_MAX), shell.idle(); });
    return reply;
  }

  // Simulated time would otherwise outrun the disk.
  void play(double seconds) {
    match.play(seconds);
    const auto is_done = [](const std::string& line) {
      return line.starts_with("wrote") || line.starts_with("the recording");
    };
    EXPECT_TRUE(eventually([&] {
      recordings->after_tick(0);
      const auto open = run("recording").starts_with("nothing") ? 0 : 1;
      return std::ranges::count_if(match.log, is_done) + open >= expected_files;
    }));
  }

  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const RecordingFile& file : recordings_in(folder)) found.push_back(file.path.stem().string());
    return found;
  }

  ScratchFolder scratch;
  fs::path folder = scratch.path("recordings");
  Match match;
  std::optional<Recordings> recordings{std::in_place, match.server, folder};
  int expected_files = 0;
};

TEST_F(Recorded, ItHoldsPublicChatAndMarksAndNothingPrivate) {
  run("set password hunter2; set op_password swordfish; set teams 1; set motd welcome-home");
  EXPECT_THAT(run("record \"Friday night.fogrec\""), testing::EndsWith("Friday night.fogrec"));
  Seat& ann = match.join(Identity{"ann", "hunter2"}, {}, Address{{203, 0, 113, 77}},
                         Fingerprint{{'K', 'E', 'Y', '!', '?'}});
  match.wait_for(ann.session().login("swordfish"));
  for (const char* command : {"say well met", "say_team flank-left", "tell ann whisper", "record mine"})
    match.ask(ann, command);
  match.play(6);
  for (int hit = 0; hit < 10; ++hit)
    match.server.game.judge({.hits = {{match.pilot(ann).id, 0}, {match.pilot(ann).id, 1}}});
  match.play(1);
  EXPECT_TRUE(ann.session().scoreboard().recorded);
  EXPECT_THAT(run("record stop"), HasSubstr("Friday night.fogrec: 0:0"));
  EXPECT_THAT(names(), testing::ElementsAre("Friday night"));

  std::ostringstream bytes;
  bytes << std::ifstream(folder / "Friday night.fogrec", std::ios::binary).rdbuf();
  std::string all;
  for (const UnpackedBlock& block : blocks_of(bytes.str())) all += block.bytes;
  EXPECT_THAT(all, HasSubstr("ann: well met"));
  const std::string key = ann.info.key.text();
  for (const char* secret : {"hunter2", "swordfish", "flank-left", "whisper", "203.0.113", "KEY!?",
                             key.c_str(), "\xC4\x5E\xE7\xC4"})
    EXPECT_THAT(all, Not(HasSubstr(secret)));
  EXPECT_THAT(open_bytes(bytes.str())->marks(), testing::Contains(testing::Field(&Mark::pilot, "ann")));
}

TEST_F(Recorded, ANameCannotLeaveTheFolderOrReplaceAFile) {
  for (const char* name :
       {"../out", "/tmp/out", "a/b", "..", ".hidden", "c:out", "nul", "COM1.x", "\"\"", ".fogrec"})
    EXPECT_THAT(run(fmt::format("record {}", name)), testing::StartsWith("error: ")) << name;
  EXPECT_FALSE(fs::exists(folder));
  EXPECT_EQ(run("record stop"), "error: nothing is being recorded");

  run("record final");
  EXPECT_THAT(run("record other"), HasSubstr("being recorded already"));
  match.play(1);
  run("record stop");
  const auto size = fs::file_size(folder / "final.fogrec");
  EXPECT_THAT(run("record final"), HasSubstr("final.fogrec exists already"));
  EXPECT_EQ(fs::file_size(folder / "final.fogrec"), size);
  for (int i = 0; i < 2; ++i) {
    match.tick();
    EXPECT_THAT(run("record"), HasSubstr("-dogfight-alps"));
    run("record stop");
  }
  EXPECT_EQ(names().size(), 3);
}

TEST_F(Recorded, AutoRecordKeepsAFileForEachRoundAndNoneOfAnEmptyServer) {
  run("bots 0; set auto_record 1");
  play(2);
  EXPECT_THAT(names(), testing::IsEmpty());
  run("bots 2; set time_limit 0.1");
  int rounds = 1;
  match.server.game.listen(
      [&](const MatchEvent& event) { rounds += event.type == MatchEvent::Type::round_began ? 1 : 0; });
  ASSERT_TRUE(match.play_until([&] { return rounds == 3; }, 60));
  match.play(2);
  run("bots 0");
  expected_files = 3;
  play(0.1);
  ASSERT_EQ(names().size(), 3);
  int results = 0;
  for (const RecordingFile& file : recordings_in(folder)) {
    const Recording recording = Recording::open(file.path).value();
    EXPECT_FALSE(recording.is_cut_short());
    results += std::ranges::count(recording.marks(), Mark::Type::round_ended, &Mark::type) == 1 ? 1 : 0;
  }
  EXPECT_EQ(results, 2);
}

Terrain rough_ground(const Map& /*map*/) {
  constexpr int cells = 1024;
  Random random(1);
  std::vector<std::int16_t> heights((cells + 1) * (cells + 1));
  for (std::int16_t& height : heights) height = static_cast<std::int16_t>(1000 + random.below(40));
  return {cells, std::move(heights)};
}

struct RecordedOnALargeMap : Recorded {
  RecordedOnALargeMap() : Recorded({.setup = "bots 1", .terrain = rough_ground}) {}
};

TEST_F(RecordedOnALargeMap, AutoRecordKeepsToItsBudgetAndDeletesOnlyItsOwn) {
  const std::string lookalike = "auto-2000-01-01-000000-dogfight-alps";
  run("record " + lookalike);
  match.play(1);
  run("record stop; set auto_record_mb 5; set auto_record 1");
  expected_files = 2;
  play(1.5);
  ASSERT_TRUE(eventually([&] { return names().size() == 2; }));
  const std::string first = std::ranges::max(names());
  for (int round = 0; round < 8; ++round) {
    run("restart");
    ++expected_files;
    play(1.5);
    if (round > 0) continue;
    // The first is finished now, and somebody gives it a name.
    fs::rename(folder / (first + ".fogrec"), folder / "auto-my-best-round.fogrec");
  }
  recordings.reset();
  std::uintmax_t bytes = 0;
  for (const RecordingFile& file : recordings_in(folder))
    bytes += file.path.stem().string().starts_with("auto-2000") || file.path.stem() == "auto-my-best-round"
                 ? 0
                 : file.bytes;
  EXPECT_THAT(bytes, testing::AllOf(testing::Gt(3'500'000), testing::Le(5'000'000)));
  EXPECT_THAT(names(), testing::IsSupersetOf({lookalike, std::string("auto-my-best-round")}));
}

TEST_F(Recorded, APauseWritesWhatCameBeforeAndTakesNoTime) {
  match.server.connections.owner_key = 7;
  Seat& owner = match.join(Identity{.name = "owner", .owner_key = 7});
  run("record paused");
  match.play(1);
  owner.session().pause(true);
  match.play(10);
  EXPECT_TRUE(eventually([&] { return Recording::open(folder / "paused.fogrec").has_value(); }));
  owner.session().pause(false);
  match.play(1);
  run("record stop");
  EXPECT_NEAR(Recording::open(folder / "paused.fogrec")->moments(), 60, 3);
}

TEST(Recorder, AStalledDiskHoldsUpNoTickAndStopsTheRecordingBeforeMemoryGrows) {
  struct Stalled : RecordingSink {
    Result<std::string> open(RecordingHeading& /*heading*/) override { return "slow"; }
    Result<> write(std::string_view more) override {
      mended.wait();
      *bytes += more;
      return {};
    }

    std::shared_future<void> mended;
    std::string* bytes = nullptr;
  };
  Match match({"spawn drones 10000"});
  std::promise<void> mend;
  std::string bytes;
  auto sink = std::make_unique<Stalled>();
  sink->mended = mend.get_future();
  sink->bytes = &bytes;
  Recorder recorder(match.server, {}, std::move(sink));
  match.after_tick = [&] { recorder.after_tick(); };
  EXPECT_TRUE(match.play_until([&] { return !recorder.is_running(); }, 20));
  const double ticks_that_fit = static_cast<double>(Recorder::most_waiting_bytes) / (10'000 * sizeof(Motion));
  EXPECT_NEAR(recorder.seconds() * 30, ticks_that_fit, 0.1 * ticks_that_fit);
  mend.set_value();
  EXPECT_THAT(recorder.outcome().get().error(), HasSubstr("faster than the disk could take it"));
  EXPECT_EQ(open_bytes(bytes)->moments(), std::lround(recorder.seconds() * 30));
}

}  // namespace
}  // namespace fogline
