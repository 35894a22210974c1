// The title screen and the menu, by keys, mouse and gamepad.
#include <set>

#include "tests/e2e/window/stage.hpp"

namespace fogline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Focus = Interface::Focus;

struct TheMenu : Stage {
  TheMenu() { interface.set_focus(Focus::menu); }

  void point(Uint32 type, vec2 at) {
    send({.button = {.type = type,
                     .button = SDL_BUTTON_LEFT,
                     .x = static_cast<int>(at.x),
                     .y = static_cast<int>(at.y)}});
  }
  void click(std::string_view text) {
    const vec2 at = place_of(text).at({0.9f, 0.5f});
    point(SDL_MOUSEBUTTONDOWN, at);
    point(SDL_MOUSEBUTTONUP, at);
  }
  void push(std::initializer_list<Uint8> buttons) {
    for (const Uint8 button : buttons)
      send({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = button}});
  }
  void type(const char* text) {
    press(SDL_SCANCODE_A);
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    send(event);
  }
};

TEST_F(TheMenu, EveryPageIsTidyAtEverySize) {
  match.must("op ann; set teams 1");
  match.play(1);
  preferences.recent.assign(8, "a-long-name.of-a-server.example:27700");
  interface.menu.situation.addresses = {"192.168.100.200:27700#00", "10.0.0.1:27700#00"};
  EXPECT_THAT(words(), HasSubstr("Friends join at 192.168.100.200:27700\n"));
  interface.menu.set_message("Disconnected: the server did not answer for ten seconds; trying to reconnect");
  expect_tidy("the first page");
  for (const char* page : {"New match", "Join a server", "Settings", "Keys"}) {
    click(page);
    expect_tidy(page);
    interface.escape();
  }
  interface.set_focus(Focus::fog_panel);
  interface.net_map = true;
  expect_tidy("the fog panel");
}

TEST_F(TheMenu, AGamepadSetsUpAMatchOnOneScreenAndTheServerAcceptsIt) {
  constexpr Uint8 down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
  constexpr Uint8 right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
  constexpr Uint8 choose = SDL_CONTROLLER_BUTTON_A;
  match.must("op ann");
  match.play(0.5);
  push({down, choose});
  match.play(1);  // for the server's lists
  push({down, right, down, right, down, right, right, down, right, right, down, right, down, choose});
  ASSERT_THAT(
      commands,
      ElementsAre("map canyons; fog preset clear; set teams 1; set bot_skill hard; mode dogfight; bots 2"));
  EXPECT_EQ(interface.focus(), Focus::flight);
  EXPECT_THAT(match.run(commands[0]), testing::Not(HasSubstr("error")));
}

TEST_F(TheMenu, TheMouseHostsAMatchAndDragsASlider) {
  click("New match");
  click("normal");
  click("Host for friends");
  EXPECT_THAT(
      commands,
      ElementsAre("host: fog preset cloudsea; set teams default; set bot_skill hard; mode dogfight; bots 4"));
  click("Back");
  click("Settings");
  const vec2 end = place_of("60%").at(anchor::centre);
  point(SDL_MOUSEBUTTONDOWN, end);
  EXPECT_EQ(preferences.volume, 1);
  point(SDL_MOUSEBUTTONUP, {0, 0});
  EXPECT_EQ(preferences.volume, 0);
}

TEST_F(TheMenu, APasswordIsHiddenAndGoesOnlyToTheServerThatItWasTypedFor) {
  preferences.recent = {"other.example"};
  interface.menu.ask_password("misty.example");
  type("sesame");
  EXPECT_THAT(words(), testing::Not(HasSubstr("sesame")));
  press(SDL_SCANCODE_RETURN);
  type("sesame");
  click("other.example");
  EXPECT_THAT(commands, ElementsAre("join misty.example with sesame", "join other.example with "));
}

TEST_F(TheMenu, OffersTheOtherSideAndTeamChatGoesToTheSide) {
  match.must("set teams 1");
  match.play(1);
  const bool red = ann.session().scoreboard().own.team == 1;
  click(red ? "Join the Blue side" : "Join the Red side");
  interface.set_focus(Focus::team_chat);
  type("go; quit");
  press(SDL_SCANCODE_RETURN);
  EXPECT_THAT(commands, ElementsAre(red ? "team blue" : "team red", "say_team \"go; quit\""));
}

TEST_F(TheMenu, TheTitleGivesWayToAnyKeyOfTheGamesWhichThenCounts) {
  for (const SDL_Scancode key : {SDL_SCANCODE_W, SDL_SCANCODE_LEFT, SDL_SCANCODE_F, SDL_SCANCODE_GRAVE}) {
    interface.show_title();
    EXPECT_TRUE(press(SDL_SCANCODE_DOWN));
    EXPECT_TRUE(interface.menu.is_title());
    EXPECT_FALSE(press(key));
    EXPECT_EQ(interface.focus(), Focus::flight);
  }
}

TEST_F(TheMenu, AKeyThatAReleasedSettingsFileBindsIsNotTakenByANewTool) {
  Keys& keys = preferences.keys;
  for (const auto& [action, name] : {std::pair{Action::lamp, "E"},
                                     {Action::flare, "Q"},
                                     {Action::down, "C"},
                                     {Action::menu, "R"},
                                     {Action::console, "Y"}}) {
    keys.names[static_cast<std::size_t>(action)] = name;
    EXPECT_EQ(keys.action_of(SDL_GetScancodeFromName(name)), action) << name;
  }
  const Keys::Labels labels = keys.labels();
  EXPECT_EQ(std::set(labels.texts.begin(), labels.texts.end()).size(), actions.size());

  keys.bind(Action::boost, SDL_SCANCODE_E);
  EXPECT_EQ(keys.action_of(SDL_SCANCODE_E), Action::boost);
}

}  // namespace
}  // namespace fogline
