#include "common/protocol/query.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {
namespace {

constexpr std::string_view info_reply = "infoResponse\n";
constexpr std::string_view status_reply = "statusResponse\n";
constexpr std::string_view server_list = "getserversResponse";
constexpr std::size_t max_value_bytes = 80;

// The format has no escapes, so its separators become look-alikes.
std::string without_separators(std::string_view text) {
  std::string safe = printable(text, max_value_bytes);
  std::ranges::replace(safe, '\\', '/');
  std::ranges::replace(safe, '"', '\'');
  return safe;
}

// So does Quake's colour mark, except in a challenge, which must come back as it was sent.
std::string field(std::string_view text) {
  std::string safe = without_separators(text);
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
  return Query{command == "getinfo" ? Query::Type::info : Query::Type::status,
               without_separators(take_until(text, ends))};
}

std::string query_reply(const Query& query, const ServerInfo& info, std::span<const ListedPlayer> players) {
  std::string reply(query.type == Query::Type::info ? info_reply : status_reply);
  if (!query.challenge.empty()) reply += "\\challenge\\" + query.challenge;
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

std::string server_list_request() {
  return fmt::format("getservers Fogline {} empty full", protocol_version);
}

// Each entry is a backslash, four bytes of address and two of port, which may be backslashes too.
std::optional<std::vector<ListedServer>> parse_server_list(std::string_view text) {
  constexpr std::size_t entry_bytes = 7;
  constexpr std::string_view last_entry("\\EOT\0\0\0", entry_bytes);
  if (!text.starts_with(server_list)) return std::nullopt;
  std::vector<ListedServer> servers;
  for (text.remove_prefix(server_list.size());
       text.size() >= entry_bytes && text[0] == '\\' && !text.starts_with(last_entry);
       text.remove_prefix(entry_bytes)) {
    const auto byte = [text](std::size_t at) { return static_cast<std::uint8_t>(text[at]); };
    servers.push_back(
        {{{byte(1), byte(2), byte(3), byte(4)}}, static_cast<std::uint16_t>(byte(5) << 8 | byte(6))});
  }
  return servers;
}

}  // namespace fogline
