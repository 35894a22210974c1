#include "server/players/connections.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace fogline {
namespace {

// Joins and players' commands are spread over ticks, so that a rush of either cannot hold up the snapshots.
constexpr int joins_per_tick = 24;
constexpr int commands_per_tick = 16;
constexpr std::size_t most_waiting_commands = 64;
constexpr std::size_t quiet_above_players = 32;  // joins and leaves are no news on a crowded server
constexpr double handshake_limit_s = 20;

}  // namespace

Connections::Connections(const Settings& settings, World& world, Console& console, Transport transport,
                         Hooks hooks)
    : settings_(settings),
      world_(world),
      console_(console),
      transport_(std::move(transport)),
      hooks_(std::move(hooks)) {}

void Connections::connect(PeerId peer, Address address, std::size_t datagram_bytes) {
  disconnect(peer, "lost the connection");
  if (peer >= clients_.size()) clients_.resize(peer + 1);
  clients_[peer] = std::make_unique<Client>(Client{peer, address, datagram_bytes, world_.time_s()});
  const int count = ++per_address_[address];
  if (count > settings_.max_per_address && !address.is_loopback()) {
    drop(*clients_[peer],
         fmt::format("this server takes {} connections from one address", settings_.max_per_address));
  }
}

void Connections::receive(PeerId peer, Channel channel, Bytes bytes) {
  if (peer >= clients_.size() || !clients_[peer]) return;
  Client& client = *clients_[peer];
  if (channel == Channel::state) {
    const auto input = client.player ? parse_input(bytes) : std::nullopt;
    if (!input) return;
    client.player->inputs.add(*input, world_.tick());
    client.player->replicator.acknowledge(input->receipts);
    return;
  }
  auto message = parse_client_message(bytes);
  const Result<> handled =
      message ? std::visit([&](auto& alternative) { return handle(client, alternative); }, *message)
              : fail("that is not Fogline's protocol version {}", protocol_version);
  if (!handled) drop(client, handled.error());
}

Result<> Connections::handle(Client& client, Hello& hello) {
  if (client.hello) return fail("you said hello twice");
  client.hello = std::move(hello);
  return may_join(client).map([&] {
    if (join_lock_ && !is_owner(client)) send(client, client.challenge.emplace(join_lock_->challenge()));
  });
}

Result<> Connections::handle(Client& client, Command& command) {
  if (!client.player) return fail("you sent a command before joining");
  if (client.player->shell.backlog() >= most_waiting_commands) return fail("you sent commands too fast");
  client.player->shell.submit(std::move(command.text));
  return {};
}

Result<> Connections::handle(Client& client, LoginRequest& /*request*/) {
  if (!client.player || client.challenge) return fail("you asked to log in out of turn");
  if (operator_lock_) {
    send(client, client.challenge.emplace(operator_lock_->challenge()));
  } else {
    reply(client, fail("this server has no op_password"));
  }
  return {};
}

Result<> Connections::handle(Client& client, Proof& proof) {
  if (!client.challenge || client.proof) return fail("you answered a challenge that was not made");
  client.proof = proof.digest;
  return {};
}

void Connections::check_proof(Client& client) {
  const std::optional<Lock>& lock = client.player ? operator_lock_ : join_lock_;
  const bool right = lock && lock->opens(*client.challenge, *client.proof);
  client.challenge.reset();
  client.proof.reset();
  if (!right) throttle_.failed(client.address, world_.time_s());
  if (!client.player) {
    if (!right) client.trouble = "wrong password";
    return;
  }
  transport_.log(fmt::format("{} ({}) {}", client.player->pilot.name, client.address.text(),
                             right ? "logged in as an operator" : "failed to log in"));
  if (right) set_operator(client, true);
  reply(client, right ? Answer("you are an operator") : fail("wrong password"));
}

bool Connections::is_owner(const Client& client) const {
  return owner_key != 0 && client.hello->owner_key == owner_key;
}

Result<> Connections::may_join(const Client& client) const {
  if (is_banned(client.address)) return fail("{}", banned_message);
  if (client.hello->version != protocol_version) {
    return fail("the server speaks protocol version {} and your game speaks {}; update the older one",
                protocol_version, client.hello->version);
  }
  if (std::ssize(players_) >= settings_.max_clients)
    return fail("the server is full ({} of {} players)", players_.size(), settings_.max_clients);
  return {};
}

void Connections::join(Client& client) {
  // The server may have filled, or banned it, while it waited.
  if (const auto allowed = may_join(client); !allowed) {
    drop(client, allowed.error());
    return;
  }
  Pilot& pilot = world_.add_pilot(client.hello->name, false);
  const Caller caller{is_owner(client) ? Access::op : Access::anyone, pilot.name, pilot.id};
  client.player = std::make_unique<Player>(
      Player{pilot, Replicator(settings_.tick_rate, client.datagram_bytes, first_sequence),
             Shell(console_, caller, [this, &client](const Answer& answer) { reply(client, answer); })});
  transport_.admitted(client.peer);
  transport_.log(fmt::format("{} joined from {}", pilot.name, client.address.text()));
  if (players_.size() < quiet_above_players) announce({.text = pilot.name + " joined"});
  players_.push_back(&client);
  by_pilot_.resize(std::max<std::size_t>(by_pilot_.size(), pilot.id + 1));
  by_pilot_[pilot.id] = &client;
  send(client, Welcome{settings_.hostname, pilot.name, settings_.tick_rate, world_.tick(),
                       static_cast<std::uint16_t>(first_sequence), is_owner(client)});
  hooks_.joined(pilot);
}

void Connections::begin_tick() {
  const double now_s = world_.time_s();
  int joins = joins_per_tick;
  int commands = commands_per_tick;
  // The first turn moves on every tick, so nobody is always last.
  ++next_turn_;
  for (std::size_t i = 0; i < clients_.size(); ++i) {
    Client* client = clients_[(i + next_turn_ * commands_per_tick) % clients_.size()].get();
    if (client == nullptr) continue;
    if (client->proof && throttle_.may_try(client->address, now_s)) check_proof(*client);
    if (!client->trouble.empty()) {
      drop(*client, std::string(client->trouble));
    } else if (Player* player = client->player.get()) {
      if (!player->shell.idle() && player->replies.available(now_s) && commands-- > 0) player->shell.run(1);
      if (player->replicator.stalled(world_.tick())) client->trouble = "you stopped answering";
      player->pilot.controls = player->inputs.take(world_.tick() + 1, settings_.tick_rate);
      player->pilot.view_lag = player->inputs.view_lag();
    } else if (client->hello && !client->challenge && joins-- > 0) {
      join(*client);
    } else if (now_s - client->connected_s > handshake_limit_s) {
      drop(*client, "you took too long to join");
    }
  }
}

void Connections::reply(Client& client, const Answer& answer) const {
  const std::string text = answer_text(answer);
  client.player->replies.charge(static_cast<double>(text.size()) + 200);
  for (std::size_t at = 0; at == 0 || at < text.size(); at += max_text_bytes) {
    send(client, Reply{text.substr(at, max_text_bytes), at + max_text_bytes >= text.size()});
  }
}

void Connections::send(const Client& client, ServerMessage message) const {
  transport_.send(client.peer, Channel::messages, encode(std::move(message)));
}

void Connections::broadcast(const Notice& notice, std::optional<PilotId> except) const {
  const auto bytes = encode(ServerMessage(notice));
  for (const Client* client : players_) {
    if (client->player->pilot.id != except) transport_.send(client->peer, Channel::messages, bytes);
  }
}

bool Connections::announce(const Notice& notice, std::optional<PilotId> except) {
  if (!announcements_[static_cast<std::size_t>(notice.topic)].take(world_.time_s())) return false;
  broadcast(notice, except);
  return true;
}

void Connections::set_operator(Client& client, bool is_operator) const {
  client.player->shell.caller().access = is_operator ? Access::op : Access::anyone;
  send(client, Rights{is_operator});
}

void Connections::set_lock(std::optional<Lock>& lock, std::string_view password) {
  lock.reset();
  if (!password.empty()) lock.emplace(password);
}

Client* Connections::client_of(PilotId pilot) const {
  return pilot >= 0 && pilot < std::ssize(by_pilot_) ? by_pilot_[pilot] : nullptr;
}

void Connections::drop(Client& client, std::string_view reason) {
  send(client, Goodbye{std::string(reason)});
  transport_.close(client.peer);
  remove(client, fmt::format("was told \"{}\"", reason));
}

void Connections::drop_all(std::string_view reason) {
  for (const auto& client : clients_) {
    if (!client) continue;
    send(*client, Goodbye{std::string(reason)});
    transport_.close(client->peer);
  }
}

void Connections::disconnect(PeerId peer, std::string_view why) {
  if (peer < clients_.size() && clients_[peer]) remove(*clients_[peer], why);
}

void Connections::remove(Client& client, std::string_view why) {
  if (client.player) {
    Pilot& pilot = client.player->pilot;
    std::erase(players_, &client);
    by_pilot_[pilot.id] = nullptr;
    transport_.log(fmt::format("{} {}", pilot.name, why));
    if (players_.size() < quiet_above_players) announce({.text = pilot.name + " left"});
    hooks_.leaving(pilot);
    world_.remove_pilot(pilot.id);
  } else if (refusal_logs_.take(world_.time_s())) {
    transport_.log(fmt::format("{} {}", client.address.text(), why));
  }
  if (--per_address_[client.address] == 0) per_address_.erase(client.address);
  clients_[client.peer].reset();
}

}  // namespace fogline
