// The player's settings, kept between runs in a text file of `NAME VALUE` lines.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "client/render/camera.hpp"
#include "client/ui/keys.hpp"
#include "common/console/console.hpp"

namespace fogline {

struct Preferences {
  std::string name = "pilot";
  float mouse = 1;
  int invert = 0;
  int aim_assist = 1;
  float volume = 0.6f;
  float fov = default_fov_deg;
  int quality = 0;         // 0 to choose by the graphics device, and then the levels in order
  float render_scale = 0;  // 0 to choose by how long frames take
  int max_fps = 0;
  std::vector<std::string> recent;  // servers, the last joined first
  std::string master;
  Keys keys;

  void remember_server(const std::string& address);
};

// The declarations that the console and the file share.
std::vector<Setting> settings_of(Preferences& preferences);

class PreferenceFile {
 public:
  PreferenceFile(std::filesystem::path path, Preferences& preferences);

  // A damaged file's good lines still count.
  Result<> load();
  // Writes the settings that have changed since they were last read or written, and keeps all other lines as
  // they are. A damaged file is left alone.
  Result<> save_changes();

 private:
  using Values = std::map<std::string, std::string>;

  Values values() const;

  std::filesystem::path path_;
  std::vector<Setting> settings_;
  Values saved_;
};

}  // namespace fogline
