// What a player keeps in their state folder: the secret that is their identity, and the keys of the servers
// that they have joined.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/key_files.hpp"

namespace fogline {

// If it can be neither read nor made, `report` is told why, and the identity is a throwaway one.
Secret load_identity(const std::function<void(std::string_view)>& report);

// A server's name is HOST:PORT, in lower case.
class KnownServers {
 public:
  KnownServers();

  Result<> load() { return list_.load(); }
  std::optional<Fingerprint> key_of(std::string_view name) const;
  Result<> remember(const std::string& name, const Fingerprint& key);

 private:
  KeyList list_;
};

}  // namespace fogline
