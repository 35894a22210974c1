#include "client/app/server_list.hpp"

#include "client/app/server_connection.hpp"
#include "common/base/time.hpp"
#include "common/protocol/query.hpp"

namespace fogline {
namespace {

constexpr double ask_every_s = 2;
constexpr int most_datagrams_per_frame = 256;

std::string summary(ServerInfo info) {
  return fmt::format("{}{}\n{} on {}, {} of {} players, fog range {}{}", info["hostname"],
                     info["g_needpass"] == "1" ? " (private)" : "", info["gametype"], info["mapname"],
                     info["g_humanplayers"], info["sv_maxclients"], info["fog_range"],
                     info["fog_range"] == "unlimited" ? "" : " m");
}

}  // namespace

std::string ServerList::describe(const std::string& address) {
  if (!entries_.contains(address)) entries_[address].lookup = resolve_later(address);
  Entry& entry = entries_[address];
  if (entry.lookup.valid() && entry.lookup.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    open(entry);
  if (entry.socket) poll(entry);
  return entry.text;
}

void ServerList::open(Entry& entry) {
  auto socket = entry.lookup.get().and_then([&](const ServerAddress& server) {
    entry.endpoint = server.endpoint;
    return UdpSocket::open({server.endpoint.address.is_loopback() ? loopback : Address{}, 0});
  });
  if (socket) entry.socket = std::move(*socket);
  if (!socket) entry.text = socket.error();
}

void ServerList::poll(Entry& entry) {
  for (int i = 0; i < most_datagrams_per_frame; ++i) {
    const auto reply = entry.socket->receive();
    if (!reply) break;
    if (reply->from != entry.endpoint || !reply->data.starts_with(out_of_band)) continue;
    if (auto info = parse_info_reply(std::string_view(reply->data).substr(out_of_band.size()))) {
      entry.text = summary(std::move(*info));
      entry.answered = true;
    }
  }
  if (steady_seconds() - entry.asked_s < ask_every_s) return;
  if (!std::exchange(entry.answered, false)) entry.text = "no answer";
  entry.asked_s = steady_seconds();
  entry.socket->send(entry.endpoint, std::string(out_of_band) + "getinfo\n");
}

}  // namespace fogline
