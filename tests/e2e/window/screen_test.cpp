// The whole screen, HUD and all, for a match in this process. Its time is simulated, so frames compare
// exactly.
#include <SDL.h>
#include <gmock/gmock.h>

#include "client/app/devices.hpp"
#include "client/app/window.hpp"
#include "client/audio/sound_selector.hpp"
#include "client/canvas/painter.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/interface.hpp"
#include "tests/support/match.hpp"

namespace fogline {
namespace {

constexpr glm::ivec2 screen_size{480, 270};

// All that reaches a pilot.
struct Impression {
  std::vector<Rgb> pixels;
  float loudness = 0;
  std::size_t entities_sent = 0;
};

struct Screen : testing::Test {
  Interface make_interface() {
    return {preferences, console, {.run = [this](std::string text) { commands.push_back(std::move(text)); }}};
  }

  // Ann hovers at `place`, facing -Z. Bo is put wherever `scene` says, and holds his trigger.
  Impression impression_of(
      const std::string& place, const std::string& scene,
      const std::function<void(Interface&)>& arrange = [](Interface&) {}) {
    Match match({.setup = "mode dogfight; bots 0", .terrain = terrain});
    Seat& ann = match.join("ann");
    Seat& bo = match.join("bo");
    match.must("fog range 80; teleport ann " + place + " 0 0; teleport bo 7000 3000 7000");
    match.play(6);  // until both are armed
    bo.stick.fire = true;
    match.must(scene);
    meddle(match, ann);
    match.play(1);

    Renderer renderer = Renderer::create(SDL_GL_GetProcAddress).value();
    Interface interface = make_interface();
    Painter painter;
    arrange(interface);
    SoundSelector ears;
    GameClient& client = *ann.client;
    Impression impression;
    // Long enough for the instruments to take a reading.
    for (int frame = 0; frame < 4; ++frame) {
      match.play(0.3);
      const std::vector<Contact> contacts = find_contacts(client.scene());
      const Camera camera = make_camera(client.scene(), view, preferences.fov);
      EXPECT_TRUE(
          renderer.draw(client.scene(), camera, {screen_size, Quality::low, view == View::chase, true}));
      EXPECT_TRUE(painter.paint(interface.draw(screen_size, &client, camera, contacts, "", match.now_s())));
      const Sounds sounds = ears.hear(client.scene(), contacts, client.feedback());
      for (const Sounds::Loop& engine : sounds.engines) impression.loudness += engine.gain.x;
      for (const Sounds::Burst& burst : sounds.bursts) impression.loudness += burst.gain.x;
    }
    impression.pixels = read_frame(screen_size).pixels;
    impression.entities_sent = client.session().replica().size();
    return impression;
  }

  Window window = Window::open({.size = screen_size, .offscreen = true}).value();
  Preferences preferences;
  Console console{{}};
  std::vector<std::string> commands;
  std::function<void(Match&, Seat& ann)> meddle = [](Match&, Seat&) {};
  View view = View::chase;
  std::function<Terrain(const Map&)> terrain = low_hills;
};

void expect_the_same(const Impression& with, const Impression& without) {
  EXPECT_GT(with.entities_sent, without.entities_sent);
  EXPECT_TRUE(with.pixels == without.pixels);
  EXPECT_EQ(with.loudness, without.loudness);
}

// A wall 1,000 m high, from 256 m ahead of the centre to 768 m.
Terrain wall(const Map& /*map*/) {
  constexpr int cells = 64;
  std::vector<std::int16_t> heights((cells + 1) * (cells + 1), 100);
  std::fill_n(heights.begin() + (cells / 2 - 2) * (cells + 1), cells + 1, 1000 / Terrain::height_step_m);
  return {cells, std::move(heights)};
}

TEST_F(Screen, APlayerSeesAndHearsNothingOfACraftThatIsSentButUnseen) {
  const auto ask_for_everything = [](Interface& interface) {
    interface.net_map = interface.figures = true;
    interface.set_focus(Interface::Focus::fog_panel);
  };
  // A gun's flash is seen further than its craft, unless lights are given no more range.
  const auto with_bo_at = [&](const std::string& place) {
    return impression_of("0 2500 0", "set fog_light_scale 1; teleport bo " + place, ask_for_everything);
  };
  const Impression alone = with_bo_at("7000 3000 7000");
  expect_the_same(with_bo_at("0 2500 100 180 0"), alone);
  expect_the_same(with_bo_at("0 2500 -100 0 0"), alone);

  const Impression near = with_bo_at("0 2500 30 180 0");
  EXPECT_FALSE(near.pixels == alone.pixels);
  EXPECT_GT(near.loudness, alone.loudness);
}

TEST_F(Screen, APlayerSeesAndHearsNothingOfACraftBehindAHill) {
  terrain = wall;
  expect_the_same(impression_of("0 200 0", "fog range 3000; teleport bo 0 200 -900 0 0"),
                  impression_of("0 200 0", "fog range 3000"));
}

TEST_F(Screen, AnOperatorSeesTheCountOfWhatIsSent) {
  const auto show_figures = [](Interface& interface) { interface.figures = true; };
  EXPECT_FALSE(impression_of("0 2500 0", "op ann; teleport bo 0 2500 100 180 0", show_figures).pixels ==
               impression_of("0 2500 0", "op ann", show_figures).pixels);
}

TEST_F(Screen, AShieldShowsFromTheCockpit) {
  view = View::cockpit;
  const std::size_t side = screen_size.y / 2 * screen_size.x;
  const Rgb bare = impression_of("0 2500 0", "").pixels[side];
  meddle = [](Match& match, Seat& ann) { match.server.world.set_shield(match.pilot(ann), 10); };
  EXPECT_LT(impression_of("0 2500 0", "").pixels[side].r, bare.r - 40);
}

// The limit lies beyond the fog's own range, so the words are all that it changes.
TEST_F(Screen, TheHudAndTheFogPanelEachTellOfALimitOnTheRange) {
  for (const bool panel : {false, true}) {
    const auto pixels_with_limit = [&](float limit_m) {
      meddle = [&](Match& match, Seat&) {
        match.before_publishing = [&match, limit_m] { match.server.weather.set_range_limit(limit_m); };
      };
      return impression_of("0 2500 0", panel ? "op ann" : "",
                           [&](Interface& interface) {
                             interface.hud = !panel;
                             if (panel) interface.set_focus(Interface::Focus::fog_panel);
                           })
          .pixels;
    };
    EXPECT_FALSE(pixels_with_limit(300) == pixels_with_limit(unlimited_m)) << panel;
    EXPECT_FALSE(pixels_with_limit(300) == pixels_with_limit(400)) << panel;
  }
}

TEST_F(Screen, ACrowdBehindAHillTakesNoContactFromACraftInTheOpen) {
  Scene scene{.terrain = std::make_shared<Terrain>(wall({})), .own = {.position = {0, 200, 0}}};
  scene.entities.assign(200, {.position = {0, 200, -800}});
  scene.entities.push_back({.position = {0, 200, 900}});
  EXPECT_EQ(find_contacts(scene).size(), 1);
}

TEST_F(Screen, TextInputRunsOnlyWhileAFieldHasTheKeyboard) {
  Interface interface = make_interface();
  using enum Interface::Focus;
  for (const Interface::Focus focus : {flight, console, flight, chat, menu}) {
    interface.set_focus(focus);
    for (int frame = 0; frame < 4; ++frame) interface.draw(screen_size, nullptr, {}, {}, "", 0);
    EXPECT_EQ(SDL_IsTextInputActive() == SDL_TRUE, focus == console || focus == chat);
  }
}

TEST_F(Screen, ASecondGamepadWorksTheMenu) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  ASSERT_EQ(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
  int index = 0;
  for (int pads = 0; pads < 2; ++pads)
    index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
  SDL_Joystick* second = SDL_JoystickOpen(index);
  Devices devices(preferences);
  Interface interface = make_interface();
  interface.set_focus(Interface::Focus::menu);
  const auto run_frames = [&] {
    for (int frame = 0; frame < 3; ++frame) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (!interface.handle(event, nullptr)) devices.handle(event, false, 0);
      }
      interface.draw(screen_size, nullptr, {}, {}, "", 0);
    }
  };
  run_frames();
  for (const auto button : {SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_A}) {
    for (const Uint8 state : {SDL_PRESSED, SDL_RELEASED}) {
      SDL_JoystickSetVirtualButton(second, button, state);
      run_frames();
    }
  }
  EXPECT_THAT(commands, testing::ElementsAre("quit"));
}

}  // namespace
}  // namespace fogline
