// Setting up a match, on one screen.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/ui/listing.hpp"
#include "client/ui/menu_hooks.hpp"

namespace fogline {

class MatchPage {
 public:
  // `shared` is a server with others on it that this player operates. The match is then set up on that
  // server, from what it has. With none, it is for a new server of the player's own.
  void open(Session* shared);
  Rows rows(const MenuHooks& hooks, const Session* session, const std::function<void()>& resume);

 private:
  struct Choice {
    std::string value;
    std::vector<std::string> names{};
    Listing listing{};
  };

  void take_replies();
  std::string commands() const;

  // At first, as the default game is.
  Choice mode_{"dogfight"};
  Choice map_{"alps"};
  Choice weather_{"cloudsea"};
  int teams_ = 0;
  int bots_ = 4;
  int skill_ = 1;

  bool shared_ = false;
  std::string present_map_;
  Session::Ticket bots_reply_;
};

}  // namespace fogline
