// Real keys in many layouts, read by SDL in this process.
#include <SDL.h>
#include <gmock/gmock.h>

#include <set>

#include "client/app/window.hpp"
#include "client/ui/keys.hpp"
#include "tests/e2e/window/desktop.hpp"

namespace fogline {
namespace {

// X11's codes for the main block from Escape to the space bar, F1, F3, F11, F12 and the arrows. The first is
// 10, since xdotool would read 9 as the digit.
std::string common_keys() {
  std::string keys = "key --delay 0 Escape 67 69 95 96 111 113 114 116";
  for (int code = 10; code <= 65; ++code) keys += fmt::format(" {}", code);
  return keys + " 117";
}

struct Layout : testing::TestWithParam<const char*> {};

TEST_P(Layout, HasAKeyForEveryAction) {
  const Desktop desktop;
  desktop.run(fmt::format("setxkbmap {}", GetParam()));
  SDL_setenv("DISPLAY", desktop.display.c_str(), 1);
  SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
  const auto window = Window::open({.size = {64, 64}});
  ASSERT_TRUE(window) << window.error();
  SDL_StopTextInput();  // as in flight
  desktop.run("xdotool search --name '^Fogline$' windowfocus --sync");
  desktop.press(common_keys());

  const Keys keys;
  std::set<std::string_view> unreached;
  for (const ActionInfo& action : actions) unreached.insert(action.name);
  SDL_Event event{};
  const auto read_to_the_last_key = [&] {
    while (SDL_PollEvent(&event) != 0) {
      if (event.type != SDL_KEYDOWN) continue;
      if (event.key.keysym.scancode == SDL_SCANCODE_PAGEDOWN) return true;
      if (const auto action = keys.action_of(event.key.keysym.scancode))
        unreached.erase(actions[static_cast<std::size_t>(*action)].name);
    }
    return false;
  };
  ASSERT_TRUE(eventually(read_to_the_last_key));
  EXPECT_THAT(unreached, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Keyboard, Layout,
                         testing::Values("us", "us workman", "us dvorak", "us colemak", "de", "de neo", "fr",
                                         "fr bepo", "tr f", "ru"));

TEST(Keyboard, TwoActionsThatAreSetToOneKeyBothKeepOne) {
  const auto window = Window::open({.offscreen = true});
  ASSERT_TRUE(window) << window.error();
  Keys keys;
  keys.names[static_cast<std::size_t>(Action::lamp)] = "W";
  EXPECT_EQ(keys.action_of(SDL_SCANCODE_W), Action::forward);
  EXPECT_EQ(keys.action_of(SDL_SCANCODE_B), Action::lamp);
  EXPECT_EQ(keys.labels()[Action::lamp], "B");
}

}  // namespace
}  // namespace fogline
