// Banned addresses, kept in a text file with one a line.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/core/server.hpp"

namespace fogline {

class Bans {
 public:
  // Adds `ban`, `unban` and `bans` to the server's console, and turns the banned away.
  Bans(Server& server, std::filesystem::path file);
  Bans(const Bans&) = delete;
  Bans& operator=(const Bans&) = delete;

  // If the file is damaged its good lines still hold, and nothing is written to it until it is mended.
  Result<> load();

 private:
  Answer ban(Call& call);
  Answer unban(Call& call);
  Answer list();
  Result<> save(std::optional<Address> lifted = {});

  Server& server_;
  std::filesystem::path file_;
  std::vector<std::string> lines_;  // as last read, so that an admin's own comments survive a change
  // A ban is in force if it is in either. Each has its line.
  std::map<Address, std::string> saved_;
  std::map<Address, std::string> unsaved_;
};

}  // namespace fogline
