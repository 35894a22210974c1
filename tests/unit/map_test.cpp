#include "common/world/map.hpp"

#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

std::string error_in(std::string_view text) {
  const auto map = parse_map(text, "my.cfg");
  return map ? "accepted" : map.error();
}

TEST(Map, TextReadsBackExactly) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Map map{.seed = static_cast<std::uint32_t>(random.next()),
                  .faults = 1 + static_cast<int>(random.below(1'000)),
                  .land = random.between(0.2f, 0.8f),
                  .feature_m = random.between(1'000, 8'000),
                  .broadleaf = random.unit() * 1e-6f,
                  .shallows = {random.unit(), random.unit(), random.unit()}};
    ASSERT_EQ(parse_map(map_text(map), ""), map) << map_text(map);
    ASSERT_THAT(map_text(map), testing::Not(HasSubstr("\n")));
  }
}

TEST(Map, WhatIsLeftOutIsAsInTheAlps) {
  const auto text = read_text_file(FOGLINE_SOURCE_DIR "/configs/maps/alps.cfg");
  EXPECT_EQ(parse_map(text.value(), "alps.cfg"), Map{});
  EXPECT_EQ(parse_map("HEIGHT 500\r\nrock #ff0000", ""), (Map{.height_m = 500, .rock = {1, 0, 0}}));
}

TEST(Map, ACommentMayFollowAValue) {
  EXPECT_EQ(parse_map("height 500// metres\rrock #ff0000 # red", ""),
            (Map{.height_m = 500, .rock = {1, 0, 0}}));
  EXPECT_EQ(error_in("land 0.5\n# H\xFCgel"), "my.cfg:2: this is not UTF-8 text; save it as UTF-8");
}

TEST(Map, ABadValueIsRefusedWithItsLineAndLimits) {
  EXPECT_EQ(error_in("land 0.5\nheight 9000"), "my.cfg:2: height must be from 100 to 1450, not 9000");
  EXPECT_THAT(error_in("hieght 900"), HasSubstr("did you mean height?"));
  for (const char* text :
       {"faults 1000000000", "faults 0", "steepness nan", "land", "land 0.5 0.6", "seed -1",
        "seed 4294967296", "rock 2 0 0", "valley_floor 0", "feature_size 0", "\"open"}) {
    EXPECT_THAT(error_in(text), testing::StartsWith("my.cfg:1: ")) << text;
  }
}

}  // namespace
}  // namespace fogline
