// Quake 3's server queries, which server browsers and admins' tools already speak.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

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
std::string query_reply(const Query& query, ServerInfo info, std::span<const ListedPlayer> players);

std::optional<ServerInfo> parse_info_reply(std::string_view text);

}  // namespace fogline
