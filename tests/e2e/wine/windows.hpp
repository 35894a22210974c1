// Windows as Wine plays it, with Fogline's zip unpacked. scripts/test-windows prepares the prefix and names
// the zip.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "common/base/text.hpp"
#include "tests/e2e/window/desktop.hpp"
#include "tests/support/private_network.hpp"

namespace fogline {

// A space, an accent, a Chinese character, and one that takes two units of UTF-16.
inline const std::string awkward_name = "Flügel 霧 🌫";

inline std::string variable_from_script(const char* name) {
  if (const char* value = std::getenv(name)) return value;
  throw std::runtime_error("run these tests with scripts/test-windows");
}

// Where the zip's files are.
inline const std::string& unpacked() {
  static const ScratchFolder folder;
  static const std::string path = [] {
    shell(fmt::format("cd {}; cmake -E tar xf '{}'; mv fogline-* '{}'", folder.path(),
                      variable_from_script("FOGLINE_ZIP"), awkward_name));
    return folder.path(awkward_name) + "/";
  }();
  return path;
}

// How a Windows program names a file of Linux's.
inline std::string on_drive_z(std::string path) {
  std::ranges::replace(path, '/', '\\');
  return "Z:" + path;
}

// Wine's server holds every program's sockets and windows, so each test starts its own, on its own desktop.
class Windows {
 public:
  explicit Windows(PrivateNetwork* network = nullptr)
      : network_(network), server_(here({{"wineserver", "--foreground", "--persistent"}})) {
    for (const char* folder : {"Local", "Roaming"}) std::filesystem::remove_all(app_data(folder));
    // A program that found no server would start another.
    eventually([&] { return Process(here({{"wineserver", "--kill=0"}})).wait() == 0; });
  }
  Windows(const Windows&) = delete;
  Windows& operator=(const Windows&) = delete;
  ~Windows() {
    Process(here({{"wineserver", "--kill"}})).wait();
    server_.wait();
  }

  // One of the zip's programs, which keeps its files in the Windows user's folders.
  Launch program(const std::string& name, const std::vector<std::string>& flags) const {
    Launch launch = desktop.game({});
    launch.arguments = {"wine", unpacked() + name + ".exe"};
    launch.arguments.insert(launch.arguments.end(), flags.begin(), flags.end());
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"}) launch.environment[variable] = "";
    return here(launch);
  }

  Launch server(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"--bind", "127.0.0.1", "--port", "0"});
    return program("fogline-server", flags);
  }

  static std::string home() {
    return fmt::format("{}/drive_c/users/{}/", variable_from_script("WINEPREFIX"), trimmed(shell("id -un")));
  }

  // Fogline's folder in the user's AppData\Local or AppData\Roaming.
  static std::string app_data(const std::string& which) { return home() + "AppData/" + which + "/Fogline/"; }

  Desktop desktop;

 private:
  Launch here(const Launch& launch) const { return network_ != nullptr ? network_->inside(launch) : launch; }

  PrivateNetwork* network_;
  Process server_;
};

}  // namespace fogline
