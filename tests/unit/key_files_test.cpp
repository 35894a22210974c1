#include "common/protocol/key_files.hpp"

#include <gmock/gmock.h>

#include "common/base/private_file.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

constexpr bool has_permission_bits = fs::path::preferred_separator == '/';  // Windows has access lists

// Alice's key in RFC 7748. Files like this are in players' hands, so it must always open.
constexpr std::string_view secret_hex = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a";
constexpr std::string_view public_hex = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a";
const std::string format_1 =
    fmt::format("# A key.\nformat 1\nsecret {}\ncheck 300c9c9603b92a4b39ed3958bf924011\n", secret_hex);

TEST(SecretFile, IsMadeOnceAndKeptPrivate) {
  const ScratchFolder folder;
  const std::string file = folder.path("state/server.key");
  const Secret made = load_secret(file).value();
  EXPECT_EQ(load_secret(file).value(), made);
  EXPECT_NE(load_secret(folder.path("other.key")).value(), made);
  EXPECT_EQ(make_private(file), false);
  if (has_permission_bits) {
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("state")), {}), 1);
}

TEST(SecretFile, IsMadePrivateAgainWithOneWarning) {
  if (!has_permission_bits) GTEST_SKIP() << "tests/e2e/wine opens a key to others from outside";
  const ScratchFolder folder;
  const std::string file = folder.write("key", format_1);
  fs::permissions(file, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
  std::vector<std::string> warnings;
  for (int time = 0; time < 2; ++time)
    EXPECT_TRUE(load_secret(file, [&](std::string_view warning) { warnings.emplace_back(warning); }));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read);
  EXPECT_THAT(warnings, testing::ElementsAre(file + " was open to other users, and is now private"));
  EXPECT_EQ(folder.read("key"), format_1);
}

TEST(SecretFile, OpensHoweverAnEditorSavedIt) {
  const ScratchFolder folder;
  std::string edited = "\xEF\xBB\xBF";
  for (const char c : format_1) edited += c == '\n' ? std::string(" \r\n") : std::string(1, c);
  for (const std::string& text : {format_1, edited})
    EXPECT_EQ(to_hex(KeyPair(load_secret(folder.write("key", text)).value()).public_key), public_hex);
}

TEST(SecretFile, IsReportedWhenDamagedAndNeitherOverwrittenNorShown) {
  const ScratchFolder folder;
  const auto with = [](std::string_view old_text, std::string_view new_text) {
    return std::string(format_1).replace(format_1.find(old_text), old_text.size(), new_text);
  };
  for (const std::string& text : {std::string(), format_1.substr(0, 60), with("7318", "7319"),
                                  with("secret ", ""), with("format 1", "format 2"), std::string(99, '\0')}) {
    const Result<Secret> loaded = load_secret(folder.write("key", text));
    ASSERT_FALSE(loaded) << text;
    EXPECT_THAT(loaded.error(), testing::AllOf(HasSubstr(folder.path("key")), Not(HasSubstr("77076d"))));
    EXPECT_EQ(folder.read("key"), text);
  }
}

struct KeyListTest : testing::Test {
  static bool is_ann(const KeyList::Entry& entry) { return entry.label == "ann"; }

  const ScratchFolder folder;
  const Fingerprint ann{{1}};
  const Fingerprint bo{{0xAB}};
  KeyList list{folder.path("list"), "A list."};
};

TEST_F(KeyListTest, KeepsWhatAPersonWroteAndAnyLabelAsText) {
  folder.write("list", "format 1\r\n# mine\r\n" + ann.text() + "\tann");
  ASSERT_TRUE(list.change(is_ann, KeyList::Entry{bo, "#bo // \"x\"\nformat 2"}));
  EXPECT_EQ(folder.read("list"), "format 1\r\n# mine\r\n" + bo.text() + " #bo // \"x\" format 2\n");
  EXPECT_FALSE(list.contains(ann));
  EXPECT_TRUE(list.contains(bo));
}

TEST_F(KeyListTest, StartsWithItsFormatAndTrustsNothingInAnother) {
  ASSERT_TRUE(list.change(is_ann, KeyList::Entry{ann, "ann"}));
  EXPECT_EQ(folder.read("list"), "# A list.\nformat 1\n" + ann.text() + " ann\n");
  folder.write("list", "format 2\n" + ann.text() + " ann\n");
  EXPECT_THAT(list.load().error(), HasSubstr("reads only format 1"));
  EXPECT_FALSE(list.contains(ann));
}

TEST_F(KeyListTest, ADamagedOneKeepsItsGoodLinesAndIsNotWritten) {
  const std::string text = "oops\n" + ann.text() + " ann\n";
  folder.write("list", text);
  EXPECT_THAT(list.change(is_ann).error(), HasSubstr("list:1: 'oops' is not a fingerprint"));
  EXPECT_TRUE(list.contains(ann));
  EXPECT_EQ(folder.read("list"), text);
}

}  // namespace
}  // namespace fogline
