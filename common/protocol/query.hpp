// Quake 3's server queries, which server browsers and admins' tools already speak.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/address.hpp"

namespace fogline {

// Datagrams that are not ENet's start with this. The functions below take and return what follows it.
inline constexpr std::string_view out_of_band = "\xFF\xFF\xFF\xFF";

struct Query {
  enum class Type : std::uint8_t { info, status };

  Type type = Type::info;
  std::string challenge;  // echoed in the reply
};

using ServerInfo = std::map<std::string, std::string, std::less<>>;

struct ListedPlayer {
  int score = 0;
  int ping_ms = 0;  // tools take 0 for a bot
  std::string_view name;
};

std::optional<Query> parse_query(std::string_view text);

// Lists as many players as fit one datagram.
std::string query_reply(const Query& query, const ServerInfo& info, std::span<const ListedPlayer> players);

std::optional<ServerInfo> parse_info_reply(std::string_view text);

// dpmaster's protocol. A server sends a heartbeat, and is listed if it answers the `getinfo` that follows.
inline constexpr std::uint16_t default_master_port = 27950;
inline constexpr std::string_view heartbeat = "heartbeat DarkPlaces\n";

struct ListedServer {
  Address address;
  std::uint16_t port = 0;
};

std::string server_list_request();
// One datagram of a master's list, or nothing if the text is not that.
std::optional<std::vector<ListedServer>> parse_server_list(std::string_view text);

}  // namespace fogline
