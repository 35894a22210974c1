// Finding servers from the game's console.
#pragma once

#include <string>

#include "common/console/console.hpp"

namespace fogline {

// Adds `lan` and `servers`. `master` must outlive the console.
void add_discovery_commands(Console& console, const std::string& master);

Setting master_setting(std::string& master);

}  // namespace fogline
