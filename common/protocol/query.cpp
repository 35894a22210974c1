#include "common/protocol/query.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {
namespace {

constexpr std::string_view info_reply = "infoResponse\n";
constexpr std::string_view status_reply = "statusResponse\n";
constexpr std::size_t max_value_bytes = 80;

// The format has no escapes, so its separators, and Quake's colour mark, become look-alikes.
std::string field(std::string_view text) {
  std::string safe = printable(text, max_value_bytes);
  std::ranges::replace(safe, '\\', '/');
  std::ranges::replace(safe, '"', '\'');
  std::ranges::replace(safe, '^', '~');
  return safe;
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace

std::optional<Query> parse_query(std::string_view text) {
  constexpr std::string_view ends(" \n\r\0", 4);  // qstat ends with a newline and gamedig with a NUL
  const std::string_view command = take_until(text, ends);
  if (command != "getinfo" && command != "getstatus") return std::nullopt;
  return Query{command == "getinfo" ? Query::Type::info : Query::Type::status, field(take_until(text, ends))};
}

std::string query_reply(const Query& query, ServerInfo info, std::span<const ListedPlayer> players) {
  if (!query.challenge.empty()) info["challenge"] = query.challenge;
  std::string reply(query.type == Query::Type::info ? info_reply : status_reply);
  for (const auto& [key, value] : info) {
    if (!value.empty()) reply += fmt::format("\\{}\\{}", key, field(value));
  }
  if (query.type == Query::Type::info) return reply;
  reply += '\n';
  for (const ListedPlayer& player : players) {
    const std::string line = fmt::format("{} {} \"{}\"\n", player.score, player.ping_ms, field(player.name));
    if (out_of_band.size() + reply.size() + line.size() > max_datagram_bytes) break;
    reply += line;
  }
  return reply;
}

std::optional<ServerInfo> parse_info_reply(std::string_view text) {
  if (!text.starts_with(info_reply)) return std::nullopt;
  text.remove_prefix(info_reply.size());
  take_until(text, "\\");
  ServerInfo info;
  while (!text.empty()) {
    std::string key = field(take_until(text, "\\"));
    info[std::move(key)] = field(take_until(text, "\\"));
  }
  return info;
}

}  // namespace fogline
