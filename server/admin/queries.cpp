#include "server/admin/queries.hpp"

#include <algorithm>
#include <bit>

#include "common/protocol/query.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_listed = 128;  // more than a datagram holds

// Under Quake 3's names where it has one, since tools look for those.
ServerInfo info_of(const Server& server, Query::Type type) {
  const Published& weather = *server.weather.published();
  const float range_m = weather.field.range_m;
  std::string mode = server.game.mode();
  std::ranges::replace(mode, ' ', '_');  // or a master would refuse it
  return {{type == Query::Type::info ? "hostname" : "sv_hostname", server.settings.hostname},
          {"gamename", "Fogline"},
          {"version", "Fogline " FOGLINE_VERSION},
          {"protocol", std::to_string(protocol_version)},
          {"mapname", server.map_name()},
          {type == Query::Type::info ? "gametype" : "g_gametype", mode},
          {"clients", std::to_string(server.connections.players().size())},
          {"bots", std::to_string(server.game.bots())},
          {"g_humanplayers", std::to_string(server.connections.players().size())},
          {"sv_maxclients", std::to_string(server.settings.max_clients)},
          {"g_needpass", server.connections.has_password() ? "1" : "0"},
          {"fog_type", weather.strings[cs_fog_type]},
          {"fog_param", weather.strings[cs_fog_param]},
          {"fog_range", range_m == unlimited_m ? "unlimited" : fmt::format("{:.0f}", range_m)}};
}

}  // namespace

std::string Queries::answer(Address from, std::string_view text) {
  const std::optional<Query> query = parse_query(text);
  const double now_s = server_.world.time_s();
  Allowance& senders = by_address_[hash(std::bit_cast<std::uint32_t>(from)) % by_address_.size()];
  if (!query) return {};
  if (from == master_ && !query->challenge.empty() && masters_.take(now_s)) {
    challenged_();
  } else if (!senders.take(now_s) || !total_.take(now_s)) {
    return {};
  }

  // Bots take no player's place, and tools count every line of this list against `sv_maxclients`.
  std::vector<ListedPlayer> players;
  for (const Client* client : server_.connections.players()) {
    if (players.size() == most_listed) break;
    const Pilot& pilot = client->player->pilot;
    players.push_back(
        {pilot.score, std::max(server_.connections.transport().ping_ms(client->peer), 1), pilot.name});
  }
  return query_reply(*query, info_of(server_, query->type), players);
}

}  // namespace fogline
