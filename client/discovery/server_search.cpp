#include "client/discovery/server_search.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>
#include <utility>

#include "common/protocol/query.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {
namespace {

constexpr int tries_for_a_server = 2;
constexpr int tries_for_a_master = 3;
constexpr double patience_s = 0.8;  // for an answer, before the next try
constexpr std::uint16_t first_unreserved_port = 1024;

// From the nearest to the widest.
enum class Scope : std::uint8_t { nowhere, machine, site, internet };

Scope scope_of(Address address) {
  const auto [a, b, c, d] = address.octets;
  if (a == 0 || a >= 224) return Scope::nowhere;  // multicast and broadcast among them
  if (address.is_loopback()) return Scope::machine;
  const bool is_private = a == 10 || (a == 172 && b / 16 == 1) || (a == 192 && b == 168) ||
                          (a == 169 && b == 254) || (a == 100 && b / 64 == 1);
  return is_private ? Scope::site : Scope::internet;
}

// Whether a sorted collection of endpoints can take another at this address.
bool has_room(const auto& endpoints, Address address) {
  const auto there =
      std::distance(endpoints.lower_bound({address, 0}), endpoints.upper_bound({address, UINT16_MAX}));
  return endpoints.size() < ServerSearch::most_servers &&
         std::cmp_less(there, ServerSearch::most_at_one_address);
}

int count_in(std::string_view text) {
  constexpr int largest = 999'999;
  int count = 0;
  std::from_chars(text.data(), text.data() + text.size(), count);
  return std::clamp(count, 0, largest);
}

FoundServer server_of(Endpoint endpoint, ServerInfo info, double ping_s) {
  return {.address = endpoint.text(),
          .name = info["hostname"],
          .mode = info["gametype"],
          .map = info["mapname"],
          .fog = info["fog_range"] == "unlimited" ? "none" : fmt::format("{} m", count_in(info["fog_range"])),
          .players = count_in(info["g_humanplayers"]),
          .max_players = count_in(info["sv_maxclients"]),
          .bots = count_in(info["bots"]),
          .ping_ms = static_cast<int>(std::ceil(ping_s * 1000)),
          .needs_password = info["g_needpass"] == "1",
          .compatible = count_in(info["protocol"]) == protocol_version};
}

}  // namespace

ServerSearch::ServerSearch(const std::vector<Endpoint>& broadcasts, Send send) : send_(std::move(send)) {
  for (const Endpoint& endpoint : broadcasts) targets_.push_back({endpoint});
}

ServerSearch::ServerSearch(Endpoint master, Send send) : send_(std::move(send)), master_(master) {}

bool ServerSearch::advance(double now_s) {
  if (now_s >= longest_s) return false;
  if (master_ && !master_answered_ && master_tries_ < tries_for_a_master && now_s >= ends_s_) {
    ++master_tries_;
    ends_s_ = now_s + patience_s;
    send_(*master_, std::string(out_of_band) + server_list_request());
  }
  bool more_to_ask = false;
  for (Target& target : targets_) {
    if (target.tries == tries_for_a_server || (master_ && found_.contains(target.endpoint))) continue;
    more_to_ask = true;
    if (now_s >= target.due_s && pace_.take(now_s)) ask(target, now_s);
  }
  return more_to_ask || now_s < ends_s_;
}

void ServerSearch::ask(Target& target, double now_s) {
  const std::string challenge = fmt::format("{:x}", secret_number());
  questions_[challenge] = {target.endpoint, now_s};
  ++target.tries;
  target.due_s = ends_s_ = now_s + patience_s;
  send_(target.endpoint, fmt::format("{}getinfo {}", out_of_band, challenge));
}

void ServerSearch::receive(Endpoint from, std::string_view datagram, double now_s) {
  if (!datagram.starts_with(out_of_band)) return;
  datagram.remove_prefix(out_of_band.size());
  from == master_ ? take_list(datagram, now_s) : take_reply(from, datagram, now_s);
}

void ServerSearch::take_list(std::string_view text, double now_s) {
  const auto list = parse_server_list(text);
  if (!list) return;
  master_answered_ = true;
  for (const auto& [address, port] : *list) {
    const bool is_sane = scope_of(address) >= std::max(scope_of(master_->address), Scope::machine) &&
                         port >= first_unreserved_port;
    if (is_sane && has_room(listed_, address) && listed_.insert({address, port}).second)
      targets_.push_back({{address, port}, 0, now_s});
  }
}

void ServerSearch::take_reply(Endpoint from, std::string_view text, double now_s) {
  auto info = parse_info_reply(text);
  if (!info || (*info)["gamename"] != "Fogline") return;
  const auto question = questions_.find((*info)["challenge"]);
  if (question == questions_.end() || (master_ && question->second.to != from)) return;
  if (has_room(found_, from.address))
    found_.emplace(from, server_of(from, std::move(*info), now_s - question->second.asked_s));
}

std::vector<FoundServer> ServerSearch::servers() const {
  std::vector<FoundServer> servers;
  servers.reserve(found_.size());
  for (const auto& entry : found_) servers.push_back(entry.second);
  std::ranges::sort(servers, {},
                    [](const FoundServer& server) { return std::tie(server.ping_ms, server.address); });
  return servers;
}

}  // namespace fogline
