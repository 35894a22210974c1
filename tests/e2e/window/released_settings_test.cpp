// The settings file in tests/data, which every later release must open whole.
#include <gmock/gmock.h>

#include "client/ui/preferences.hpp"
#include "common/base/text.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

void expect_the_released_values(const std::string& path) {
  Preferences read;
  const Result<> loaded = PreferenceFile(path, read).load();
  ASSERT_TRUE(loaded) << loaded.error();
  std::vector<std::string> lines;
  for (const Setting& setting : settings_of(read)) lines.push_back(setting.name + " " + setting.get());
  EXPECT_THAT(lines, testing::IsSupersetOf({"name Zoë \"Z\" a//b", "mouse 2.5", "invert 1", "aim_assist 0",
                                            "volume 0.25", "fov 85", "quality low", "max_fps 144",
                                            "key_fire Right Alt", "key_chat #",
                                            "recent misty.example 192.0.2.1:27701"}));
}

const char* const released = FOGLINE_SOURCE_DIR "/tests/data/0.1.0/settings.cfg";

TEST(Released, ASettingsFileOpensWhole) {
  expect_the_released_values(released);
}

TEST(SettingsFile, WithCrLineEndsAndCommentsReadsAndSavesLikeAnyOther) {
  const ScratchFolder folder;
  std::string text = read_text_file(released).value() + "key_chat # # by Enter\nfov 85 # wide";
  std::ranges::replace(text, '\n', '\r');
  const std::string path = folder.write("settings.cfg", text);
  Preferences preferences;
  PreferenceFile file(path, preferences);
  ASSERT_TRUE(file.load());
  preferences.keys.names[0] = "K";
  ASSERT_TRUE(file.save_changes());
  EXPECT_THAT(folder.read("settings.cfg"), testing::StartsWith(text + "\nkey_"));
  expect_the_released_values(path);
}

TEST(SettingsFile, InAnotherEncodingIsRefusedWithTheLine) {
  const ScratchFolder folder;
  Preferences preferences;
  EXPECT_THAT(
      PreferenceFile(folder.write("settings.cfg", "fov 90\nname J\xFCrgen"), preferences).load().error(),
      testing::HasSubstr("settings.cfg:2: this is not UTF-8 text; save it as UTF-8"));
  EXPECT_EQ(preferences.name, "pilot");
}

}  // namespace
}  // namespace fogline
