// Playing a recording: time, speed, seeking and damage.
#include <gmock/gmock.h>

#include <fstream>

#include "client/playback/scenes.hpp"
#include "tests/support/taping.hpp"

namespace fogline {
namespace {

struct FirstPlayback : Playback {
  FirstPlayback() : Playback(Recording::open(first_recording).value()) { EXPECT_TRUE(seek(0)); }
};

TEST(Playback, AtAnySpeedItPassesThroughThePlacesThatASeekFindsAndPausesAtTheEnd) {
  for (const float speed : {slowest_speed, 1.0f, fastest_speed}) {
    FirstPlayback playing;
    playing.speed = speed;
    for (int frame = 0; frame < 60; ++frame) ASSERT_TRUE(playing.advance(1.0 / 60));
    EXPECT_NEAR(playing.time_s(), speed, 1e-4);
    FirstPlayback sought;
    ASSERT_TRUE(sought.seek(playing.time_s()));
    EXPECT_LT(glm::distance(pilots_scene(sought).own.position, pilots_scene(playing).own.position), 0.01);
    for (int map = 0; map < 2; ++map) ASSERT_TRUE(playing.advance(1000));  // a call stops at a new map
    EXPECT_TRUE(playing.paused);
    EXPECT_EQ(playing.time_s(), playing.length_s());
  }
}

TEST(Playback, InSlowMotionACraftMovesInEveryFrame) {
  FirstPlayback playback;
  playback.speed = slowest_speed;
  ASSERT_TRUE(playback.seek(2));
  for (int frame = 0; frame < 50; ++frame) {
    const SceneEntity before = pilots_scene(playback).own;
    ASSERT_TRUE(playback.advance(1.0 / 60));
    const float step_m = glm::distance(before.position, pilots_scene(playback).own.position);
    ASSERT_NEAR(step_m, glm::length(before.velocity) / 600, 0.01);
  }
}

TEST(Playback, FollowsAPersonFirstAndThenWhoeverIsChosenAcrossSeeks) {
  FirstPlayback playback;
  EXPECT_EQ(pilots_scene(playback).own.look.name, "Åsa");
  playback.follow(playback.pilot_after(1));
  ASSERT_TRUE(playback.seek(playback.length_s()));
  EXPECT_EQ(pilots_scene(playback).own.look.name, "Kestrel");
  EXPECT_EQ(playback.now().land->name, "islands 2");
}

TEST(Playback, StopsAtDamageAndCanSeekPastIt) {
  std::ostringstream bytes;
  bytes << std::ifstream(first_recording, std::ios::binary).rdbuf();
  std::vector<UnpackedBlock> blocks = blocks_of(bytes.str());
  blocks[5].bytes.pop_back();  // the second chunk
  Playback playback(open_bytes(file_of(blocks)).value());
  ASSERT_TRUE(playback.seek(0));
  EXPECT_EQ(playback.advance(6).error(), "tape is damaged at 0:04");
  EXPECT_TRUE(playback.paused);
  EXPECT_FALSE(playback.seek(5));
  EXPECT_NEAR(pilots_scene(playback).time_s, 4, 0.04);
  EXPECT_TRUE(playback.seek(9));
}

}  // namespace
}  // namespace fogline
