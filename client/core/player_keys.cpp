#include "client/core/player_keys.hpp"

#include "common/base/files.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

// A person may have added a note after the name.
bool names(const KeyList::Entry& entry, std::string_view name) {
  return lower_case(entry.label.substr(0, entry.label.find_first_of(" #"))) == name;
}

}  // namespace

Secret load_identity(const std::function<void(std::string_view)>& report) {
  const Result<Secret> identity = load_secret(state_folder() / "player.key", report);
  if (identity) return *identity;
  report(identity.error() + ". Without that key, servers take you for a new player.");
  return Secret::random();
}

KnownServers::KnownServers()
    : list_(state_folder() / "known_servers.txt",
            "The servers that Fogline has joined: on each line, a fingerprint and HOST:PORT.") {}

std::optional<Fingerprint> KnownServers::key_of(std::string_view name) const {
  for (const KeyList::Entry& entry : list_.entries()) {
    if (names(entry, name)) return entry.key;
  }
  return std::nullopt;
}

Result<> KnownServers::remember(const std::string& name, const Fingerprint& key) {
  if (key_of(name) == key) return {};
  return list_.change([&](const KeyList::Entry& entry) { return names(entry, name); },
                      KeyList::Entry{key, name});
}

}  // namespace fogline
