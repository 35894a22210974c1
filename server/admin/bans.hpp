// Banned addresses and keys, kept in a text file with one ban a line.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/core/server.hpp"

namespace fogline {

class Bans {
 public:
  using Target = std::variant<Address, Fingerprint>;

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
  bool holds(const Target& target) const { return saved_.contains(target) || unsaved_.contains(target); }
  Result<> save(std::optional<Target> lifted = {});

  Server& server_;
  std::filesystem::path file_;
  std::vector<std::string> lines_;  // as last read, so that an admin's own comments survive a change
  // A ban is in force if it is in either. Each has its line, which an address and a key may share.
  std::map<Target, std::string> saved_;
  std::map<Target, std::string> unsaved_;
};

}  // namespace fogline
