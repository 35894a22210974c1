// Who is connected: joining and coming back, passwords, operator rights, players' commands and public
// messages.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/console/shell.hpp"
#include "common/protocol/address.hpp"
#include "common/protocol/allowance.hpp"
#include "common/protocol/messages.hpp"
#include "common/protocol/peer_info.hpp"
#include "server/players/dismissal.hpp"
#include "server/players/input_queue.hpp"
#include "server/players/password_throttle.hpp"
#include "server/players/records.hpp"
#include "server/replication/replicator.hpp"
#include "server/world/world.hpp"

namespace fogline {

inline constexpr std::string_view banned_message = "you are banned from this server";

// How the core reaches the outside. None of these may call back into it. States for different peers are
// sent from several threads at once.
struct Transport {
  std::function<void(PeerId, Channel, Bytes)> send;
  std::function<void(PeerId)> close;  // after what was sent has gone
  std::function<void(PeerId)> admitted = [](PeerId) {};
  std::function<int(PeerId)> ping_ms = [](PeerId) { return 0; };
  std::function<void(std::string_view)> log = [](std::string_view) {};
};

// The settings that concern who plays.
struct HouseRules {
  std::string motd;
  float idle_kick_minutes = 0;
  int reserved_slots = 0;
  int spectators = 0;  // besides operators
};

// A connection that has joined, to fly or to spectate.
struct Player {
  Pilot& pilot;
  Replicator replicator;
  Shell shell;
  Viewshed view{};
  InputQueue inputs{};
  Limits limits{};
  double active_s = 0;  // when it last touched a control or gave a command
  bool warned_of_idling = false;
  std::size_t bytes_this_second = 0;
  std::size_t bytes_per_second = 0;
  std::uint64_t board_revision = 0;
  ScoreRow board_row{};
  PilotStatus status{};  // as last sent
  Objectives objectives{};
  std::uint64_t objectives_revision = 0;
  const Pilot* followed = nullptr;  // whose view it is sent in place of its own; following.hpp has the rules
  std::uint8_t placements_shift = 0;  // makes a change of view look like a teleport to the client

  bool is_operator() { return shell.caller().access == Access::op; }
  const Pilot& viewpoint() const { return followed != nullptr ? *followed : pilot; }
};

struct Client : PeerInfo {
  PeerId peer;
  double connected_s;
  double heard_s = 0;  // when it last sent anything
  std::optional<Hello> hello{};
  bool challenged = false;
  std::optional<Digest> proof{};  // waiting its turn to be checked
  std::unique_ptr<Player> player{};
  std::optional<Dismissal> dismissal{};  // carried out at a moment when that is safe
};

// What happens to people, for those who log or count it.
struct PlayerEvent {
  enum class Type : std::uint8_t { join, leave, refusal, kick, ban, unban, mute, unmute, vote };

  Type type;
  std::string target;  // a player's name, or what was banned or voted on
  std::optional<Fingerprint> key{};
  std::string by{};
  std::string reason{};      // for a leave or a refusal, one of `cause_names`
  std::int64_t seconds = 0;  // of a ban or a mute that ends
};

class Connections {
 public:
  struct Hooks {
    std::function<void(Pilot&)> joined;
    std::function<void(Pilot&)> leaving;
  };

  Connections(const Settings& settings, World& world, Console& console, Transport transport, Hooks hooks,
              std::launch stretching);

  void connect(PeerId peer, const PeerInfo& info);
  void change_path(PeerId peer, const PeerInfo& info);
  void receive(PeerId peer, Channel channel, Bytes bytes);
  void disconnect(PeerId peer, std::string_view why);

  // Lets in those who are waiting, runs players' commands, and hands each pilot this tick's controls.
  void begin_tick();

  // In spectators.cpp. Call `settle_followers` between the world's step and the snapshots, and `unfollow`
  // before a pilot leaves the match.
  Result<> make_spectator(Client& client);
  void settle_followers();
  void unfollow(const Pilot& leaving);

  // The owner of the server may stop the match, for as long as nobody else is connected.
  bool paused() const { return paused_for_ != nullptr; }

  // Those who come back from now on do not get the last round's team and score.
  void begin_round() { records_.begin_round(); }

  // Tells the client why, and closes the connection.
  void drop(Client& client, const Dismissal& why, bool may_return = false);
  void drop_all(std::string_view reason);
  // Keeps someone out for a minute, whether or not they are still here.
  void keep_out(const PeerInfo& kicked) { records_.kicked(kicked.key, kicked.address, world_.time_s()); }
  void send(const Client& client, ServerMessage message) const;
  void set_operator(Client& client, bool is_operator) const;

  // Says something to all. `announce` is for what players can set off: over a total rate it says nothing and
  // returns false, so traffic never grows with the square of the players.
  void broadcast(const Notice& notice, std::optional<PilotId> except = {});
  bool announce(const Notice& notice, std::optional<PilotId> except = {});

  void set_password(std::string_view password) { join_lock_.set(password); }
  void set_op_password(std::string_view password) { operator_lock_.set(password); }
  bool has_password() const { return join_lock_.is_set(); }

  // The ban that applies to it, if one does.
  std::optional<Dismissal> ban_on(const Client& client) const;

  // A listener must not drop anyone. What is overheard is what is broadcast, and so is public.
  void listen(std::function<void(const PlayerEvent&)> listener) { listeners_.push_back(std::move(listener)); }
  void overhear(std::function<void(const Notice&)> listener) { overhearers_.push_back(std::move(listener)); }
  void report(const PlayerEvent& event) const;

  const std::vector<Client*>& players() const { return players_; }
  Client* client_of(PilotId pilot) const;
  std::uint64_t received_bytes() const { return received_bytes_; }
  const Transport& transport() const { return transport_; }

  HouseRules rules;
  // Each gives what to tell someone who is banned or muted, or nothing.
  std::function<std::string(const Client&)> ban_message = [](const Client&) { return ""; };
  std::function<std::string(const Client&)> mute_message = [](const Client&) { return ""; };
  std::function<bool(const Fingerprint&)> is_kept_operator = [](const Fingerprint&) { return false; };
  Fingerprint server_key;
  std::uint64_t owner_key = 0;
  std::int64_t first_sequence = 0;

 private:
  // An error is the reason to drop the client.
  Result<> handle(Client& client, Hello& hello);
  static Result<> handle(Client& client, Command& command);
  Result<> handle(Client& client, LoginRequest& request);
  static Result<> handle(Client& client, Proof& proof);
  Result<> handle(Client& client, Pause& pause);
  void resume();
  void check_proof(Client& client);
  void reply(Client& client, const Answer& answer) const;
  void send_to_all(const Notice& notice, std::optional<PilotId> except) const;
  void send_held_kills();
  void take_controls(Client& client) const;
  void remove(Client& client, Cause cause, std::string_view why);
  void forget(Client& client);
  void uncount(Address address);

  // In joining.cpp.
  std::optional<Dismissal> bar_to_connecting(const Client& client, int leeway) const;
  std::optional<Dismissal> bar_to_joining(const Client& client, const Client* earlier) const;
  std::optional<Dismissal> lack_of_room(const Client& client) const;
  bool joins_as_operator(const Client& client) const;
  bool is_owner(const Client& client) const;
  Client* earlier_self(const Client& client) const;
  bool try_to_join(Client& client);
  void join(Client& client);
  void take_over(Client& client, Client& silent);
  void seat(Client& client, Pilot& pilot, Limits limits);
  void unseat(Client& client);
  void give_up_place(Client& client);
  void leave(Client& client, std::string_view why);
  Result<> room_to_spectate() const;

  const Settings& settings_;
  World& world_;
  Console& console_;
  Transport transport_;
  Hooks hooks_;
  std::vector<std::unique_ptr<Client>> clients_;  // by peer
  std::vector<Client*> players_;
  std::vector<Client*> by_pilot_;
  std::multimap<Fingerprint, Client*> by_key_;  // the players
  std::map<Address, int> per_address_;
  Records records_;
  std::vector<std::function<void(const PlayerEvent&)>> listeners_;
  std::vector<std::function<void(const Notice&)>> overhearers_;
  Lock join_lock_;
  Lock operator_lock_;
  PasswordThrottle throttle_;
  // By topic, so that a flood of one kind does not silence another.
  std::vector<Allowance> announcements_ =
      std::vector(static_cast<int>(Notice::Topic::banner) + 1, Allowance(10, 30));
  std::vector<Notice> held_kills_;
  Allowance connection_logs_{2, 20};  // for what a stranger can set off at will
  std::uint64_t received_bytes_ = 0;
  std::size_t next_turn_ = 0;
  Client* paused_for_ = nullptr;
};

}  // namespace fogline
