// What recording a fight costs, and how long a seek takes.
#pragma once

#include <string>

#include "common/base/result.hpp"

namespace fogline {

struct RecordingOptions {
  std::string commands = "fog preset cloudsea; mode dogfight";
  int pilots = 16;
  float minutes = 60;
  bool bots = false;  // otherwise each pilot is a client
};

Result<> print_recording(const RecordingOptions& options);

}  // namespace fogline
