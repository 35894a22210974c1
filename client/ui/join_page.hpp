// Joining a server: by its address, from those last joined, or from a search.
#pragma once

#include <string>

#include "client/discovery/server_browser.hpp"
#include "client/ui/menu_hooks.hpp"
#include "client/ui/preferences.hpp"

namespace fogline {

class JoinPage {
 public:
  static constexpr std::size_t password_row = 1;

  Rows rows(const MenuHooks& hooks, const Preferences& preferences);
  void ask_password(std::string address);

 private:
  void join(const MenuHooks& hooks, const std::string& address);
  void add_findings(Rows& rows, const MenuHooks& hooks);

  std::string address_;
  std::string password_;
  ServerBrowser browser_;
  bool searched_ = false;
};

}  // namespace fogline
