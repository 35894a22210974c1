// What the menu needs of the program around it.
#pragma once

#include <functional>
#include <string>

#include "client/ui/rows.hpp"

namespace fogline {

struct MenuHooks {
  RunCommand run;
  // Not a command, so that the password is in no history.
  std::function<void(std::string address, std::string password)> join;
  // Starts the player's own server, which runs these commands before anyone joins.
  std::function<void(std::string setup, bool host)> start;
  // Its name, and on a second line its state.
  std::function<std::string(const std::string& address)> describe_server;
};

}  // namespace fogline
