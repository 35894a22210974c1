// A recording, read and played as the game would.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fogline {

bool fuzz_recording(std::string_view input);
std::vector<std::string> recording_seeds();

}  // namespace fogline
