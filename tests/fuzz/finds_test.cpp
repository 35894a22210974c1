#include <gtest/gtest.h>

#include <filesystem>

#include "common/base/text.hpp"
#include "tests/fuzz/targets.hpp"

namespace fogline {
namespace {

TEST(Fuzzing, StartsFromInputsThatEachParserUnderstands) {
  for (const FuzzTarget& target : fuzz_targets()) {
    for (const std::string& seed : target.seeds())
      EXPECT_TRUE(target.run(seed)) << target.name << ": " << printable(seed);
  }
}

TEST(Fuzzing, NoSeedCutShortBreaksARule) {
  for (const FuzzTarget& target : fuzz_targets()) {
    const std::string seed = target.seeds().front();
    for (std::size_t size = 0; size < seed.size(); size += 1 + size / 20)
      EXPECT_NO_THROW(target.run(seed.substr(0, size))) << target.name;
  }
}

// Each file is named after its target, and then after what it found.
TEST(Fuzzing, WhatItFoundStaysFixed) {
  int replayed = 0;
  for (const auto& file : std::filesystem::directory_iterator(FOGLINE_SOURCE_DIR "/tests/fuzz/finds")) {
    for (const FuzzTarget& target : fuzz_targets()) {
      if (!file.path().filename().string().starts_with(target.name)) continue;
      EXPECT_NO_THROW(target.run(read_text_file(file).value())) << file;
      ++replayed;
    }
  }
  EXPECT_GT(replayed, 0);
}

}  // namespace
}  // namespace fogline
