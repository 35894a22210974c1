// Text in any script, without a window. The Chinese, Japanese and Korean need a font that scripts/setup
// installs.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "client/canvas/canvas.hpp"
#include "client/ui/feed.hpp"
#include "client/ui/text_field.hpp"

namespace fogline {
namespace {

using testing::ElementsAre;

std::vector<std::size_t> bytes_from_the_left(const ShapedLine& line) {
  std::vector<std::size_t> bytes;
  for (const ShapedLine::Placed& placed : line.glyphs) {
    if (placed.advance > 0) bytes.push_back(placed.byte);
  }
  return bytes;
}

TEST(Text, EveryScriptHasLettersOfItsOwn) {
  Typesetter typesetter;
  for (const char* name : {"Zoë", "Жанна", "你好世界", "こんにちは", "안녕하세요", "שלום", "مرحبا"}) {
    for (const bool bold : {false, true}) {
      std::set<Glyph> glyphs;
      for (const ShapedLine::Placed& placed : typesetter.shape(name, bold).glyphs) {
        EXPECT_NE(placed.glyph.face, nullptr) << name;
        glyphs.insert(placed.glyph);
      }
      EXPECT_GE(glyphs.size(), 3) << name;
    }
  }
}

TEST(Text, HebrewRunsFromRightToLeftAndArabicIsJoined) {
  Typesetter typesetter;
  EXPECT_THAT(bytes_from_the_left(typesetter.shape("a אבג", false)), ElementsAre(0, 1, 6, 4, 2));
  EXPECT_EQ(typesetter.shape("אבג", false).caret(6), 0);

  const Glyph alone = typesetter.shape("ب", false).glyphs.at(0).glyph;
  std::set<Glyph> forms{alone};
  for (const ShapedLine::Placed& placed : typesetter.shape("ببب", false).glyphs) forms.insert(placed.glyph);
  EXPECT_EQ(forms.size(), 4) << "alone, first, in the middle and last";
}

TEST(Text, AHebrewNameDoesNotTurnTheKillFeedOrChatAround) {
  Typesetter typesetter;
  for (const Notice& notice :
       {Notice{Notice::Topic::kill, "א shot down ב"}, Notice{Notice::Topic::chat, "א: ב"}})
    EXPECT_TRUE(std::ranges::is_sorted(bytes_from_the_left(typesetter.shape(line_of(notice).text, false))))
        << notice.text;
}

// No font has the last characters of the last private plane.
TEST(Text, CharactersThatNoFontHasStillLookUnlikeEachOther) {
  Typesetter typesetter;
  Atlas atlas;
  std::set<std::vector<std::uint8_t>> pictures;
  constexpr int count = 60;
  for (int i = 0; i < count; ++i) {
    const Glyph glyph =
        typesetter.shape(std::string("\xF4\x8F\xBF") + static_cast<char>(0x80 + i), false).glyphs.at(0).glyph;
    ASSERT_EQ(glyph.face, nullptr);
    const Atlas::Sprite sprite = atlas.sprite({glyph, 9});
    std::vector<std::uint8_t> picture;
    for (int y = 0; y < sprite.size.y; ++y)
      std::copy_n(&atlas.texels()[(sprite.texel.y + y) * Atlas::side + sprite.texel.x], sprite.size.x,
                  std::back_inserter(picture));
    pictures.insert(picture);
  }
  EXPECT_EQ(pictures.size(), count);
}

TEST(Text, AFullAtlasStartsAfresh) {
  Atlas atlas;
  std::uint32_t code = 1;
  while (atlas.sprite({{nullptr, code}, 600}).size.x > 0) ASSERT_LT(++code, 100);
  atlas.make_room();
  EXPECT_GT(atlas.sprite({{nullptr, code}, 600}).size.x, 0);
  EXPECT_EQ(atlas.texels()[0], 255);
}

TEST(Text, WrapsAtSpacesOrElseBetweenCharacters) {
  Canvas canvas;
  canvas.begin({1280, 720});
  EXPECT_THAT(canvas.wrap("over the fog\nline", canvas.width("over the f")),
              ElementsAre("over the", "fog", "line"));
  EXPECT_THAT(canvas.wrap("你好世界啊", canvas.width("你好") + 1), ElementsAre("你好", "世界", "啊"));
  EXPECT_THAT(canvas.wrap("你好", 0), ElementsAre("你", "好"));
}

TEST(TextField, EditsWholeCharactersAndKeepsToItsLength) {
  TextField field;
  std::string text;
  const auto press = [&](SDL_Keycode key, Uint16 modifiers = 0) {
    field.handle({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}}, text, 12);
  };
  field.insert("a 你好世界", text, 12);
  EXPECT_EQ(text, "a 你好世");
  press(SDLK_LEFT);
  press(SDLK_BACKSPACE);
  field.insert("é", text, 12);
  press(SDLK_DELETE);
  EXPECT_EQ(text, "a 你é");
  press(SDLK_BACKSPACE, KMOD_LCTRL);
  EXPECT_EQ(text, "a ");
}

}  // namespace
}  // namespace fogline
