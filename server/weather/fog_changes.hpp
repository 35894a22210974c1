// The words that change a fog. The same ones serve `fog`, `fog fade`, `fog for`, presets and game modes.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/base/arguments.hpp"
#include "common/base/files.hpp"
#include "common/fog/fog.hpp"
#include "common/world/world.hpp"

namespace fogline {

struct FogState {
  Fog fog;  // remembered while it is off
  bool on = true;

  Fog shown() const;
};

struct FogChange {
  std::string_view name;
  std::string_view usage;
  std::string_view help;
  void (*apply)(Arguments&, FogState&);
};

std::span<const FogChange> fog_changes();

// `words` start with a change's name.
Result<FogState> changed_fog(FogState state, Words words);

// Whether the words only switch the fog on or off, and so act on the remembered fog and not on a fade's
// progress.
bool is_fog_switch(Words words);

struct Preset {
  std::string name;
  Fog fog;
  std::optional<float> hour;
  std::optional<float> clouds;
};

// A preset is a file of `fog`, `time` and `sky` commands, applied to the default fog.
Result<Preset> load_preset(const SearchPath& presets, std::string_view name, float epsilon);

// One line, such as "exp 0.004, colour 0.93 0.94 0.95 1, range of view 1559.6 m".
std::string describe(const Fog& fog);

}  // namespace fogline
