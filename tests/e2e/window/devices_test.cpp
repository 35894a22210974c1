// The parts of the client that need SDL and no window: the gamepad, the sound and the settings file.
#include "client/app/devices.hpp"

#include <SDL.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "client/app/server_list.hpp"
#include "client/audio/sound_selector.hpp"
#include "client/audio/speaker.hpp"
#include "tests/e2e/window/sdl_version.hpp"
#include "tests/support/process.hpp"

namespace fogline {
namespace {

using testing::HasSubstr;

struct Gamepad : testing::Test {
  void SetUp() override {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
  }

  void pump() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (const auto action = devices.handle(event, true, 0)) pressed.push_back(*action);
    }
  }

  SDL_Joystick* plug_in() {
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    pump();
    return pad;
  }

  std::shared_ptr<void> sdl{nullptr, [](void*) { SDL_Quit(); }};
  Preferences preferences;
  Devices devices{preferences};
  std::vector<Action> pressed;
};

TEST_F(Gamepad, ItsSticksFlyItsTriggerFiresAndStartOpensTheMenu) {
  SDL_Joystick* pad = plug_in();
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -32767);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 2000);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 32767);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, 1);
  pump();

  const Stick stick = devices.stick(1);
  EXPECT_NEAR(stick.forward, 1, 0.001);
  EXPECT_EQ(stick.right, 0);
  EXPECT_NEAR(stick.yaw, -1, 0.001);
  EXPECT_TRUE(stick.fire);
  EXPECT_EQ(pressed, std::vector{Action::menu});
}

TEST_F(Gamepad, EveryToolHasAButton) {
  SDL_Joystick* pad = plug_in();
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 32767);
  for (int button = 0; button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT; ++button)
    SDL_JoystickSetVirtualButton(pad, button, 1);
  pump();
  EXPECT_TRUE(devices.stick(1).boost);
  EXPECT_THAT(pressed, testing::IsSupersetOf(
                           {Action::ping, Action::smoke, Action::flare, Action::missile, Action::lamp}));
}

TEST_F(Gamepad, EitherOfTwoFliesAndOneCarriesOnWhenTheOtherIsUnplugged) {
  SDL_Joystick* first = plug_in();
  SDL_Joystick* second = plug_in();
  SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTY, -32767);
  SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, 32767);
  SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, 1);
  pump();
  EXPECT_NEAR(devices.stick(1).forward, 1, 0.001);
  EXPECT_NEAR(devices.stick(1).right, 1, 0.001);
  EXPECT_TRUE(devices.stick(1).fire);

  SDL_JoystickDetachVirtual(1);
  SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_B, 1);
  pump();
  EXPECT_NEAR(devices.stick(1).forward, 1, 0.001);
  EXPECT_EQ(devices.stick(1).right, 0);
  EXPECT_FALSE(devices.stick(1).fire);
  EXPECT_EQ(pressed, (std::vector{Action::fire, Action::lamp}));
}

// SDL's disk driver loses its device when a write fails, and cannot open one in a folder that is missing.
TEST(Sound, ReturnsAfterItsDeviceIsLost) {
  if (runs_on_sdl3()) GTEST_SKIP() << "SDL 3 follows the default device by itself, and reports no loss";
  const ScratchFolder folder;
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  // The device is a pipe, and is lost when its reader goes.
  const std::string pipe = folder.path("pipe");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  std::signal(SIGPIPE, SIG_IGN);
  SDL_setenv("SDL_DISKAUDIOFILE", pipe.c_str(), 1);
  Speaker speaker;
  close(reader);
  SDL_setenv("SDL_DISKAUDIOFILE", folder.path("later/sound").c_str(), 1);
  ASSERT_TRUE(eventually([] { return SDL_HasEvent(SDL_AUDIODEVICEREMOVED) == SDL_TRUE; }));

  const Sounds engine{.engines = {{{.gain = {1, 1}}}}};
  double now_s = 0;
  speaker.play(engine, 1, now_s);
  std::filesystem::create_directory(folder.path("later"));
  folder.write("later/sound", "");
  EXPECT_TRUE(eventually([&] {
    speaker.play(engine, 1, now_s += 1);
    return folder.read("later/sound").find_first_not_of('\0') != std::string::npos;
  }));
}

// The loudness in each ear of a fifth of a second after an explosion at this place.
glm::vec2 heard(vec3 position) {
  const Scene scene{.fog = FogField(with_range({}, 500)),
                    .alive = false,
                    .entities = {{.key = 1, .look = {Kind::explosion, 24}, .position = position}}};
  Synth synth;
  synth.play(SoundSelector().hear(scene, {}, {}), 1);
  std::vector<glm::vec2> frames(Synth::rate / 5);
  synth.render(frames);
  glm::vec2 sum(0);
  for (const glm::vec2 frame : frames) sum += glm::abs(frame) / static_cast<float>(frames.size());
  return sum;
}

TEST(Sound, ComesFromItsSideFadesWithTheFogAndIsSilentPastTheRange) {
  EXPECT_GT(heard({60, 0, 0}).y, 2 * heard({60, 0, 0}).x);
  EXPECT_GT(heard({-60, 0, 0}).x, 0.05f);
  EXPECT_GT(heard({0, 0, 100}).x, 5 * heard({0, 0, 400}).x);
  EXPECT_EQ(heard({0, 0, 505}), glm::vec2(0));
}

TEST(SettingsFile, OfFormatOneOpensAndKeepsWhatThePlayerWrote) {
  const ScratchFolder folder;
  Preferences preferences;
  PreferenceFile file(
      folder.write(
          "settings.cfg",
          "\xEF\xBB\xBF# mine\r\nName \"A; \"\"B\"\"\"\r\nfov\t90\r\nkey_fire Right Alt\r\nquality high"),
      preferences);
  ASSERT_TRUE(file.load());
  EXPECT_EQ(preferences.name, "A; \"B\"");
  EXPECT_EQ(preferences.keys.names[static_cast<std::size_t>(Action::fire)], "Right Alt");

  preferences.fov = 100;
  preferences.keys.names[0] = ";";
  preferences.remember_server("example.org:27701");
  ASSERT_TRUE(file.save_changes());
  EXPECT_THAT(folder.read("settings.cfg"), HasSubstr("# mine"));
  Preferences again;
  ASSERT_TRUE(PreferenceFile(folder.path("settings.cfg"), again).load());
  EXPECT_EQ(std::tie(again.name, again.fov, again.quality, again.recent, again.keys.names),
            std::tie(preferences.name, preferences.fov, preferences.quality, preferences.recent,
                     preferences.keys.names));
}

TEST(SettingsFile, IfDamagedIsReportedAndNeverOverwritten) {
  const ScratchFolder folder;
  const std::string damaged = "volume 0,5\nfov 90\n";
  Preferences preferences;
  PreferenceFile file(folder.write("settings.cfg", damaged), preferences);
  EXPECT_THAT(file.load().error(), HasSubstr("settings.cfg:1: volume '0,5' has a comma"));
  EXPECT_EQ(preferences.fov, 90);
  preferences.invert = 1;
  EXPECT_FALSE(file.save_changes());
  EXPECT_EQ(folder.read("settings.cfg"), damaged);
}

TEST(RecentServers, ShowTheirState) {
  const ServerProcess server("set hostname Misty; mode dogfight; fog range 300");
  ServerList list;
  EXPECT_TRUE(eventually([&] {
    return list.describe(server.address()) == "Misty\ndogfight on alps, 0 of 256 players, fog range 300 m";
  }));
}

}  // namespace
}  // namespace fogline
