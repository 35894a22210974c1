// The `mode` command, for whoever must know at once that it has run.
#pragma once

#include <functional>

#include "server/core/server.hpp"

namespace fogline {

// Replaces any that the console has. `loaded` is called before the next command runs.
void add_mode_command(Server& server, std::function<void()> loaded);

}  // namespace fogline
