#include "server/players/connections.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace fogline {
namespace {

// Joins and players' commands are spread over ticks, so that a rush of either cannot hold up the snapshots.
constexpr int joins_per_tick = 24;
constexpr int commands_per_tick = 16;
constexpr std::size_t most_waiting_commands = 64;
constexpr double handshake_limit_s = 20;
constexpr double idle_warning_s = 20;
// A reliable message costs a few datagrams' work for each player, so in a crowd the kills go out together.
constexpr std::size_t kill_feed_crowd = 64;
constexpr float kill_feed_every_s = 0.5f;

PlayerEvent ending(const Client& client, Cause cause) {
  return {.type = client.player ? PlayerEvent::Type::leave : PlayerEvent::Type::refusal,
          .target = client.player ? client.player->pilot.name : "",
          .key = client.key,
          .reason = std::string(cause_names[static_cast<std::size_t>(cause)])};
}

}  // namespace

Connections::Connections(const Settings& settings, World& world, Console& console, Transport transport,
                         Hooks hooks, std::launch stretching)
    : settings_(settings),
      world_(world),
      console_(console),
      transport_(std::move(transport)),
      hooks_(std::move(hooks)),
      join_lock_(Purpose::join, stretching),
      operator_lock_(Purpose::login, stretching) {}

void Connections::connect(PeerId peer, const PeerInfo& info) {
  disconnect(peer, "lost the connection");
  resume();
  if (peer >= clients_.size()) clients_.resize(peer + 1);
  clients_[peer] = std::make_unique<Client>(Client{info, peer, world_.time_s()});
  ++per_address_[info.address];
  // It may have come to replace a connection of its own, which only its hello will show.
  const int leeway = by_key_.contains(info.key) ? 1 : 0;
  if (const auto bar = bar_to_connecting(*clients_[peer], leeway)) drop(*clients_[peer], *bar);
}

void Connections::change_path(PeerId peer, const PeerInfo& info) {
  if (peer >= clients_.size() || !clients_[peer]) return;
  Client& client = *clients_[peer];
  client.datagram_bytes = info.datagram_bytes;
  if (client.player) client.player->replicator.set_datagram_bytes(info.datagram_bytes);
  if (info.address == client.address) return;
  uncount(std::exchange(client.address, info.address));
  ++per_address_[client.address];
  if (client.player && connection_logs_.take(world_.time_s()))
    transport_.log(fmt::format("{} moved to {}", client.player->pilot.name, client.address.text()));
  // Or moving would be a way round a ban, and round the limit on one address.
  if (const auto bar = bar_to_connecting(client, 0)) client.dismissal = bar;
}

void Connections::receive(PeerId peer, Channel channel, Bytes bytes) {
  if (peer >= clients_.size() || !clients_[peer]) return;
  Client& client = *clients_[peer];
  client.heard_s = world_.time_s();
  received_bytes_ += bytes.size();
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
  if (!handled) drop(client, client.dismissal.value_or(Dismissal{Cause::protocol, handled.error()}));
}

Result<> Connections::handle(Client& client, Hello& hello) {
  if (client.hello) return fail("you said hello twice");
  client.hello = std::move(hello);
  client.dismissal = bar_to_joining(client, earlier_self(client));
  if (client.dismissal) return fail("{}", client.dismissal->message);
  client.challenged = join_lock_.is_set() && !is_owner(client);
  if (client.challenged) send(client, Challenge{join_lock_.salt()});
  return {};
}

Result<> Connections::handle(Client& client, Command& command) {
  if (!client.player) return fail("you sent a command before joining");
  if (client.player->shell.backlog() >= most_waiting_commands) return fail("you sent commands too fast");
  client.player->shell.submit(std::move(command.text));
  return {};
}

Result<> Connections::handle(Client& client, LoginRequest& /*request*/) {
  if (!client.player || client.challenged) return fail("you asked to log in out of turn");
  if (operator_lock_.is_set()) {
    client.challenged = true;
    send(client, Challenge{operator_lock_.salt()});
  } else {
    reply(client, fail("this server has no op_password"));
  }
  return {};
}

Result<> Connections::handle(Client& client, Proof& proof) {
  if (!client.challenged || client.proof) return fail("you answered a challenge that was not made");
  client.proof = proof.digest;
  return {};
}

Result<> Connections::handle(Client& client, Pause& pause) {
  if (!client.player || !is_owner(client)) return {};
  const bool alone =
      std::ranges::all_of(clients_, [&](auto& other) { return !other || other.get() == &client; });
  if (!pause.paused) {
    resume();
  } else if (alone && !paused()) {
    paused_for_ = &client;
    send(client, pause);
  }
  return {};
}

void Connections::resume() {
  if (const Client* client = std::exchange(paused_for_, nullptr)) send(*client, Pause{false});
}

void Connections::check_proof(Client& client) {
  Lock& lock = client.player ? operator_lock_ : join_lock_;
  const std::optional<bool> verdict = lock.opens(*client.proof, client.handshake_hash);
  if (!verdict) return;
  const bool right = *verdict;
  client.challenged = false;
  client.proof.reset();
  if (!right) throttle_.failed(client.address, world_.time_s());
  if (!client.player) {
    if (!right) client.dismissal = {Cause::password, "wrong password"};
    return;
  }
  transport_.log(fmt::format("{} ({}) {}", client.player->pilot.name, client.address.text(),
                             right ? "logged in as an operator" : "failed to log in"));
  if (right) set_operator(client, true);
  reply(client, right ? Answer("you are an operator") : fail("wrong password"));
}

void Connections::begin_tick() {
  const double now_s = world_.time_s();
  records_.forget_old(now_s);
  if (world_.tick() % settings_.ticks(kill_feed_every_s) == 0) send_held_kills();
  int joins = joins_per_tick;
  int commands = commands_per_tick;
  // The first turn moves on every tick, so nobody is always last.
  ++next_turn_;
  for (std::size_t i = 0; i < clients_.size(); ++i) {
    Client* client = clients_[(i + next_turn_ * commands_per_tick) % clients_.size()].get();
    if (client == nullptr) continue;
    if (client->proof && throttle_.may_try(client->address, now_s)) check_proof(*client);
    if (client->dismissal) {
      drop(*client, Dismissal(*client->dismissal));
    } else if (client->player && client->player->replicator.stalled(world_.tick())) {
      drop(*client, {Cause::timeout, "you stopped answering"}, true);
    } else if (Player* player = client->player.get()) {
      if (!player->shell.idle() && player->limits.replies.available(now_s) && commands-- > 0) {
        player->active_s = now_s;
        player->shell.run(1);
      }
      take_controls(*client);
    } else if (client->hello && !client->challenged && joins > 0) {
      joins -= try_to_join(*client) ? 1 : 0;
    } else if (now_s - client->connected_s > handshake_limit_s) {
      drop(*client, {Cause::timeout, "you took too long to join"});
    }
  }
}

void Connections::take_controls(Client& client) const {
  Player& player = *client.player;
  const Controls& controls = player.inputs.take(world_.tick() + 1, settings_.tick_rate);
  const bool touched = controls != Controls{.presses = player.pilot.controls.presses};
  player.pilot.controls = controls;
  player.pilot.view_lag = player.inputs.view_lag();

  const double limit_s = rules.idle_kick_minutes * 60;
  if (touched || limit_s == 0 || player.is_operator() || player.pilot.is_spectator)
    player.active_s = world_.time_s();
  const double left_s = player.active_s + limit_s - world_.time_s();
  const bool nearly = left_s < std::min(idle_warning_s, limit_s / 2);
  if (!std::exchange(player.warned_of_idling, nearly) && nearly)
    send(client, Notice{.text = fmt::format("move, or you will be dropped as idle in {:.0f} s", left_s)});
  if (left_s < 0) client.dismissal = {Cause::idle, "you were idle for too long"};
}

void Connections::report(const PlayerEvent& event) const {
  for (const auto& listener : listeners_) listener(event);
}

void Connections::reply(Client& client, const Answer& answer) const {
  const std::string text = answer_text(answer);
  client.player->limits.replies.charge(static_cast<double>(text.size()) + 200);
  for (std::size_t at = 0; at == 0 || at < text.size(); at += max_text_bytes) {
    send(client, Reply{text.substr(at, max_text_bytes), at + max_text_bytes >= text.size()});
  }
}

void Connections::send(const Client& client, ServerMessage message) const {
  transport_.send(client.peer, Channel::messages, encode(std::move(message)));
}

void Connections::send_to_all(const Notice& notice, std::optional<PilotId> except) const {
  const auto bytes = encode(ServerMessage(notice));
  for (const Client* client : players_) {
    if (client->player->pilot.id != except) transport_.send(client->peer, Channel::messages, bytes);
  }
}

void Connections::send_held_kills() {
  for (const Notice& kill : std::exchange(held_kills_, {})) send_to_all(kill, std::nullopt);
}

void Connections::broadcast(const Notice& notice, std::optional<PilotId> except) {
  for (const auto& listener : overhearers_) listener(notice);
  if (notice.topic == Notice::Topic::kill && !except && players_.size() >= kill_feed_crowd) {
    held_kills_.push_back(notice);
    return;
  }
  send_held_kills();  // or a round's result would overtake the kill that won it
  send_to_all(notice, except);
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

Client* Connections::client_of(PilotId pilot) const {
  return pilot >= 0 && pilot < std::ssize(by_pilot_) ? by_pilot_[pilot] : nullptr;
}

void Connections::drop(Client& client, const Dismissal& why, bool may_return) {
  send(client, Goodbye{why.message, may_return});
  transport_.close(client.peer);
  remove(client, why.cause, fmt::format("was told \"{}\"", why.message));
}

void Connections::drop_all(std::string_view reason) {
  for (const auto& client : clients_) {
    if (!client) continue;
    send(*client, Goodbye{std::string(reason), true});
    transport_.close(client->peer);
    if (client->player) report(ending(*client, Cause::shutdown));
  }
}

void Connections::disconnect(PeerId peer, std::string_view why) {
  if (peer < clients_.size() && clients_[peer])
    remove(*clients_[peer], why == "left" ? Cause::left : Cause::timeout, why);
}

void Connections::remove(Client& client, Cause cause, std::string_view why) {
  report(ending(client, cause));
  if (client.player) {
    leave(client, why);
  } else if (connection_logs_.take(world_.time_s())) {
    transport_.log(fmt::format("{} {}", client.address.text(), why));
  }
  forget(client);
}

void Connections::forget(Client& client) {
  if (paused_for_ == &client) paused_for_ = nullptr;
  uncount(client.address);
  clients_[client.peer].reset();
}

void Connections::uncount(Address address) {
  if (--per_address_[address] == 0) per_address_.erase(address);
}

}  // namespace fogline
