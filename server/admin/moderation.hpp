// Bans and mutes: their commands, and whom they hold for.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/admin/sanction_list.hpp"
#include "server/core/server.hpp"

namespace fogline {

class Bans {
 public:
  // Adds `ban`, `unban` and `bans` to the server's console, and turns the banned away.
  Bans(Server& server, SanctionFile file);
  Bans(const Bans&) = delete;
  Bans& operator=(const Bans&) = delete;

  // Whoever has been added by hand is thrown out.
  Result<> load();

 private:
  Answer ban(Call& call);
  Answer unban(Call& call);
  // Operators go only if they are among these, which the console has just banned.
  void throw_out_banned(const std::vector<Target>& named = {}) const;

  Server& server_;
  SanctionList list_;
};

class Mutes {
 public:
  // Adds `mute`, `unmute` and `mutes` to the server's console, and silences the muted.
  Mutes(Server& server, SanctionFile file);
  Mutes(const Mutes&) = delete;
  Mutes& operator=(const Mutes&) = delete;

  Result<> load() { return list_.load(); }

 private:
  Answer mute(Call& call);
  Answer unmute(Call& call);
  const Sanction* mute_on(const Client& client) const;

  Server& server_;
  SanctionList list_;
  // An address is muted so that a new key is no way out. Those who were already playing from there, as at a
  // LAN party, are other people.
  std::set<Fingerprint> bystanders_;
};

}  // namespace fogline
