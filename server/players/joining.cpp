// How a connection becomes a player, and stops being one.
//
// A player is known by their key and the name that they ask for. Two games on one machine share both, so a
// newcomer who matches a player is either a second pilot, or the same one back after a crash. Only the old
// connection can tell which. The newcomer waits until it speaks, or has been silent for too long to be alive.
#include <algorithm>

#include "server/players/connections.hpp"
#include "server/world/names.hpp"

namespace fogline {
namespace {

constexpr std::size_t quiet_above_players = 32;  // joins and leaves are no news on a crowded server
constexpr double silent_after_s = 3;             // longer than a live game stalls while it loads
constexpr std::string_view replaced_message = "you joined again from another game";

// What a client is called if nobody else has the name that it asked for.
std::string plain_name(const Client& client) {
  return free_name(client.hello->name, [](const std::string&) { return false; }, 0);
}

}  // namespace

// A player's own game reads the same bans as a dedicated server on that machine, and they may hold loopback.
// Only the hello shows who the owner is, so on such a server a ban waits for it.
bool Connections::is_kept_out(const Client& client) const {
  const bool may_be_owner = client.hello ? is_owner(client) : owner_key != 0;
  return !may_be_owner && is_banned(client);
}

Result<> Connections::may_connect(const Client& client, int leeway) const {
  if (is_kept_out(client)) return fail("{}", banned_message);
  if (per_address_.at(client.address) > settings_.max_per_address + leeway && !client.address.is_loopback())
    return fail("this server takes {} connections from one address", settings_.max_per_address);
  return {};
}

Result<> Connections::may_join(const Client& client, bool needs_room) const {
  if (auto allowed = may_connect(client, needs_room ? 0 : 1); !allowed) return allowed;
  if (client.hello->version != protocol_version) {
    return fail("the server speaks protocol version {} and your game speaks {}; update the older one",
                protocol_version, client.hello->version);
  }
  if (needs_room && std::ssize(players_) >= settings_.max_clients)
    return fail("the server is full ({} of {} players)", players_.size(), settings_.max_clients);
  return {};
}

bool Connections::is_owner(const Client& client) const {
  return owner_key != 0 && client.hello->owner_key == owner_key;
}

// One of the players who match a newcomer, and who have not been heard since it connected: the one with the
// very name that it asks for, or else the longest silent.
Client* Connections::earlier_self(const Client& client) const {
  const auto rank = [&](const Client& other) {
    return std::pair(other.player->pilot.name != plain_name(client), other.heard_s);
  };
  Client* found = nullptr;
  const auto [first, last] = by_key_.equal_range(client.key);
  for (const auto& [key, other] : std::ranges::subrange(first, last)) {
    if (other->hello->name != client.hello->name || other->heard_s > client.connected_s) continue;
    if (found == nullptr || rank(*other) < rank(*found)) found = other;
  }
  return found;
}

// Returns false if the client must go on waiting.
bool Connections::try_to_join(Client& client) {
  Client* earlier = earlier_self(client);
  if (earlier != nullptr && world_.time_s() - earlier->heard_s < silent_after_s) return false;
  // The server may have filled, or banned it, while it waited.
  if (const auto allowed = may_join(client, earlier == nullptr); !allowed) {
    drop(client, allowed.error());
  } else if (earlier != nullptr && world_.find_pilot(plain_name(client))) {
    take_over(client, *earlier);
  } else {
    // A pilot cannot be renamed. So one whose suffix is no longer needed leaves, and its place is taken back.
    if (earlier != nullptr) drop(*earlier, replaced_message);
    join(client);
  }
  return true;
}

void Connections::join(Client& client) {
  Pilot& pilot = world_.add_pilot(client.hello->name, false);
  const std::optional<Place> place = records_.take_place(client.key, client.hello->name, pilot.name);
  transport_.log(fmt::format("{} joined from {}", pilot.name, client.address.text()));
  if (players_.size() < quiet_above_players) announce({.text = pilot.name + " joined"});
  seat(client, pilot, records_.limits_of(client.key, client.address, world_.time_s()));
  // The mode has the last word on teams, so it is shown the old one. It may well zero a newcomer's score.
  if (place) world_.set_team(pilot, place->team);
  hooks_.joined(pilot);
  if (place && (place->score != 0 || place->deaths != 0)) {
    pilot.score = place->score;
    pilot.deaths = place->deaths;
  }
}

// The pilot never leaves the match, so it keeps all that it has, and the mode need not be told.
void Connections::take_over(Client& client, Client& silent) {
  Pilot& pilot = silent.player->pilot;
  const Limits limits = silent.player->limits;
  send(silent, Goodbye{std::string(replaced_message)});
  transport_.close(silent.peer);
  unseat(silent);
  forget(silent);
  pilot.controls = {};
  pilot.presses = {};  // as the new game counts them
  transport_.log(fmt::format("{} came back from {}", pilot.name, client.address.text()));
  seat(client, pilot, limits);
}

void Connections::leave(Client& client, std::string_view why) {
  Pilot& pilot = client.player->pilot;
  unseat(client);
  records_.left(client.key, client.address, client.player->limits,
                {client.hello->name, pilot.name, pilot.team, pilot.score, pilot.deaths}, world_.time_s());
  transport_.log(fmt::format("{} {}", pilot.name, why));
  if (players_.size() < quiet_above_players) announce({.text = pilot.name + " left"});
  hooks_.leaving(pilot);
  world_.remove_pilot(pilot.id);
}

void Connections::seat(Client& client, Pilot& pilot, Limits limits) {
  const bool is_operator = is_owner(client) || is_kept_operator(client.key);
  const Caller caller{is_operator ? Access::op : Access::anyone, pilot.name, pilot.id};
  client.player = std::make_unique<Player>(
      Player{pilot, Replicator(settings_.tick_rate, client.datagram_bytes, first_sequence),
             Shell(console_, caller, [this, &client](const Answer& answer) { reply(client, answer); })});
  client.player->limits = limits;
  client.heard_s = world_.time_s();
  transport_.admitted(client.peer);
  players_.push_back(&client);
  by_key_.emplace(client.key, &client);
  by_pilot_.resize(std::max<std::size_t>(by_pilot_.size(), pilot.id + 1));
  by_pilot_[pilot.id] = &client;
  send(client, Welcome{settings_.hostname, pilot.name, settings_.tick_rate, world_.tick(),
                       static_cast<std::uint16_t>(first_sequence), is_operator});
}

void Connections::unseat(Client& client) {
  std::erase(players_, &client);
  const auto [first, last] = by_key_.equal_range(client.key);
  by_key_.erase(std::find_if(first, last, [&](const auto& entry) { return entry.second == &client; }));
  by_pilot_[client.player->pilot.id] = nullptr;
}

}  // namespace fogline
