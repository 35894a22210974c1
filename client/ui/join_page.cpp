#include "client/ui/join_page.hpp"

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::size_t max_address_bytes = 300;  // the longest host name, a port and a fingerprint
constexpr std::size_t max_password_bytes = 200;

}  // namespace

void JoinPage::ask_password(std::string address) {
  address_ = std::move(address);
  password_.clear();
}

void JoinPage::join(const MenuHooks& hooks, const std::string& address) {
  // What was typed for another server is not for this one to check.
  if (address != address_) password_.clear();
  address_ = std::string(trimmed(address));
  if (!address_.empty()) hooks.join(address_, std::exchange(password_, {}));
}

void JoinPage::add_findings(Rows& rows, const MenuHooks& hooks) {
  const Findings findings = browser_.findings();
  if (findings.servers.empty()) {
    const char* state = findings.searching ? "SEARCHING…" : "NO SERVER ANSWERED";
    rows.push_back({.label = findings.trouble.empty() ? state : findings.trouble});
    return;
  }
  rows.push_back({.label = "SERVER", .cells = {"MODE", "PLAYERS", "FOG", "PING"}});
  for (const FoundServer& server : findings.servers) {
    rows.push_back({.label = server.name,
                    .note = fmt::format("{}  ·  {}  ·  {} bots{}{}", server.address, server.map, server.bots,
                                        server.needs_password ? "  ·  needs a password" : "",
                                        server.compatible ? "" : "  ·  runs another version"),
                    .choose = [this, &hooks, address = server.address] { join(hooks, address); },
                    .cells = {server.mode, fmt::format("{} / {}", server.players, server.max_players),
                              server.fog, fmt::format("{} ms", server.ping_ms)}});
  }
}

Rows JoinPage::rows(const MenuHooks& hooks, const Preferences& preferences) {
  const auto join_typed = [this, &hooks] { join(hooks, address_); };
  Rows rows{{.label = "Address",
             .choose = join_typed,
             .field = Row::Field{&address_, max_address_bytes, "HOST or HOST:PORT"}},
            {.label = "Password",
             .choose = join_typed,
             .field = Row::Field{&password_, max_password_bytes, "only for a private server", true}},
            {.label = "Join", .choose = join_typed},
            {.label = "Search the local network",
             .note = "Nothing is broadcast until you choose this.",
             .choose = [this] { searched_ = true, browser_.search_lan(); }}};
  if (!preferences.master.empty()) {
    rows.push_back(
        {.label = "Search the internet",
         .note = "Asks " + preferences.master + " for its list.",
         .choose = [this, &preferences] { searched_ = true, browser_.search_master(preferences.master); }});
  }
  if (searched_) add_findings(rows, hooks);
  if (!preferences.recent.empty()) rows.push_back({.label = "RECENT"});
  for (const std::string& address : preferences.recent) {
    const std::string state = hooks.describe_server(address);
    const std::size_t end = state.find('\n');
    rows.push_back({.label = address,
                    .value = state.substr(0, end),
                    .note = state.substr(end + 1),
                    .choose = [this, &hooks, address] { join(hooks, address); }});
  }
  return rows;
}

}  // namespace fogline
