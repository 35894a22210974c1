// An X server of the test's own, on which xdotool presses real keys.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

#include "tests/support/process.hpp"

namespace fogline {

struct Desktop {
  Desktop() {
    if (!x.prints("\n")) throw std::runtime_error("Xvfb did not start\n" + x.err());
    display = ":" + x.last_line();
  }

  Launch game(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {built("fogline"), "--size", "400x240"});
    return {flags,
            {{"DISPLAY", display},
             {"WAYLAND_DISPLAY", ""},
             {"SDL_VIDEODRIVER", ""},
             {"SDL_AUDIODRIVER", "dummy"},
             {"XDG_CONFIG_HOME", home.path()},
             {"MESA_GL_VERSION_OVERRIDE", "3.3"},
             {"MESA_GLSL_VERSION_OVERRIDE", "330"}}};
  }

  void run(const std::string& command) const { shell(fmt::format("DISPLAY={} {}", display, command)); }
  void focus(Process& game) const {
    game.ask("echo");
    run("xdotool search --name '^Fogline$' windowfocus --sync");
    game.ask("timedemo 3");
  }
  void press(const std::string& keys) const { run("xdotool " + keys); }

  Process x{{{"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"}}};
  ScratchFolder home;
  std::string display;
};

}  // namespace fogline
