// How a connection becomes a player, and stops being one.
//
// A player is known by their key and the name that they ask for. Two games on one machine share both, so a
// newcomer who matches a player is either a second pilot, or the same one back after a crash. Only the old
// connection can tell which. The newcomer waits until it speaks, or has been silent for too long to be alive.
#include <algorithm>
#include <cmath>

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
std::optional<Dismissal> Connections::ban_on(const Client& client) const {
  const bool may_be_owner = client.hello ? is_owner(client) : owner_key != 0;
  std::string message = may_be_owner ? "" : ban_message(client);
  if (message.empty()) return std::nullopt;
  return Dismissal{Cause::banned, std::move(message)};
}

std::optional<Dismissal> Connections::bar_to_connecting(const Client& client, int leeway) const {
  if (auto ban = ban_on(client)) return ban;
  if (per_address_.at(client.address) <= settings_.max_per_address + leeway || client.address.is_loopback())
    return std::nullopt;
  return Dismissal{Cause::address_limit, fmt::format("this server takes {} connections from one address",
                                                     settings_.max_per_address)};
}

std::optional<Dismissal> Connections::bar_to_joining(const Client& client, const Client* earlier) const {
  const bool needs_room = earlier == nullptr;
  if (auto bar = bar_to_connecting(client, needs_room ? 0 : 1)) return bar;
  if (client.hello->version != protocol_version) {
    return Dismissal{
        Cause::protocol,
        fmt::format("the server speaks protocol version {} and your game speaks {}; update the older one",
                    protocol_version, client.hello->version)};
  }
  const auto address = joins_as_operator(client) ? std::nullopt : std::optional(client.address);
  if (const double wait_s = records_.kick_wait_s(client.key, address, world_.time_s());
      wait_s > 0 && !is_owner(client))
    return Dismissal{Cause::kicked,
                     fmt::format("you were kicked, and may come back in {} s", std::ceil(wait_s))};
  const bool keeps_watching = earlier != nullptr && earlier->player->pilot.is_spectator;
  if (client.hello->spectate && !keeps_watching && !joins_as_operator(client)) {
    if (const Result<> room = room_to_spectate(); !room) return Dismissal{Cause::full, room.error()};
  }
  return needs_room ? lack_of_room(client) : std::nullopt;
}

// Operators who are here fill the kept places first.
std::optional<Dismissal> Connections::lack_of_room(const Client& client) const {
  const int room = settings_.max_clients - static_cast<int>(players_.size());
  const auto full = [&](std::string_view note) {
    return Dismissal{Cause::full, fmt::format("the server is full ({} of {} players{})", players_.size(),
                                              settings_.max_clients, note)};
  };
  if (room <= 0) return full("");
  if (room > rules.reserved_slots || joins_as_operator(client)) return std::nullopt;
  const auto operators =
      std::ranges::count_if(players_, [](Client* other) { return other->player->is_operator(); });
  if (room > rules.reserved_slots - operators) return std::nullopt;
  return full(", and the other places are kept for operators");
}

bool Connections::joins_as_operator(const Client& client) const {
  return is_owner(client) || is_kept_operator(client.key);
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
  if (const auto bar = bar_to_joining(client, earlier)) {
    drop(client, *bar);
  } else if (earlier != nullptr && !client.hello->spectate && !earlier->player->pilot.is_spectator &&
             world_.find_person(plain_name(client))) {
    take_over(client, *earlier);
  } else {
    // A pilot cannot be renamed. So one whose suffix is no longer needed leaves, and its place is taken back.
    if (earlier != nullptr) drop(*earlier, {Cause::replaced, std::string(replaced_message)});
    join(client);
  }
  return true;
}

void Connections::join(Client& client) {
  const bool spectates = client.hello->spectate;
  Pilot& pilot =
      spectates ? world_.add_spectator(client.hello->name) : world_.add_pilot(client.hello->name, false);
  const char* how = spectates ? " to spectate" : "";
  transport_.log(fmt::format("{} joined from {}{}", pilot.name, client.address.text(), how));
  if (players_.size() < quiet_above_players) announce({.text = pilot.name + " joined" + how});
  seat(client, pilot, records_.limits_of(client.key, client.address, world_.time_s()));
  report({PlayerEvent::Type::join, pilot.name, client.key});
  if (!rules.motd.empty()) send(client, Notice{.text = rules.motd});
  if (spectates) return;
  const std::optional<Place> place = records_.take_place(client.key, client.hello->name, pilot.name);
  const auto restore_score = [&] {
    if (!place || (place->score == 0 && place->deaths == 0)) return;
    pilot.score = place->score;
    pilot.deaths = place->deaths;
    pilot.kills = place->kills;
  };
  // The game is shown the old standing. The mode has the last word on teams, but may well zero the score.
  if (place) world_.set_team(pilot, place->team);
  restore_score();
  hooks_.joined(pilot);
  restore_score();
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

void Connections::give_up_place(Client& client) {
  Pilot& pilot = client.player->pilot;
  hooks_.leaving(pilot);  // first, since leaving may cost a death
  const Place place{client.hello->name, pilot.name, pilot.team, pilot.score, pilot.deaths, pilot.kills};
  records_.left(client.key, client.address, client.player->limits,
                pilot.is_spectator ? std::nullopt : std::optional(place), world_.time_s());
}

void Connections::leave(Client& client, std::string_view why) {
  const Pilot& pilot = client.player->pilot;
  unseat(client);
  give_up_place(client);
  transport_.log(fmt::format("{} {}", pilot.name, why));
  if (players_.size() < quiet_above_players) announce({.text = pilot.name + " left"});
  world_.remove_pilot(pilot.id);
}

void Connections::seat(Client& client, Pilot& pilot, Limits limits) {
  const bool is_operator = joins_as_operator(client);
  const Caller caller{is_operator ? Access::op : Access::anyone, pilot.name, pilot.id};
  client.player = std::make_unique<Player>(
      Player{pilot, Replicator(settings_.tick_rate, client.datagram_bytes, first_sequence),
             Shell(console_, caller, [this, &client](const Answer& answer) { reply(client, answer); })});
  client.player->limits = limits;
  client.heard_s = client.player->active_s = world_.time_s();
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
