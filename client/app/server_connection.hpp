// The connection to one server, from finding or starting it to the reason why it ended.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "client/app/local_server.hpp"
#include "client/core/game_client.hpp"
#include "client/core/player_keys.hpp"
#include "common/net/uplink.hpp"

namespace fogline {

struct Destination {
  std::string address{};         // empty to start a server in this process
  Endpoint listen{loopback, 0};  // for that server
  std::string password{};
  std::optional<Fingerprint> last_key{};  // that it proved, unless on loopback; a reconnection expects it
  std::string setup{};  // commands that turn the default game into the one that the player chose
  bool spectate = false;

  bool is_hosted() const { return address.empty() && listen.port != 0; }
  bool is_solo() const { return address.empty() && listen.port == 0; }
};

class ServerConnection {
 public:
  using Log = std::function<void(std::string_view)>;

  // `log` is for a server in this process, and `warn` for trouble with the player's files.
  ServerConnection(Destination destination, std::string name, Log log, Log warn);
  ServerConnection(const ServerConnection&) = delete;  // the client points at the link
  ServerConnection& operator=(const ServerConnection&) = delete;

  void update(double now_s, const Stick& stick);

  const Destination& destination() const { return destination_; }
  const ServerAddress& address() const { return address_; }  // once there is a client
  GameClient* client() { return client_ ? &*client_ : nullptr; }
  const std::optional<std::string>& ended() const { return client_ ? client_->session().ended() : failure_; }
  bool may_return() const { return !client_ || client_->session().may_return(); }
  // If the server's key was not the one remembered, or cannot be checked, the address at which to accept it.
  const std::optional<std::string>& address_with_new_key() const { return address_with_new_key_; }

 private:
  Result<> connect(const ServerAddress& server);
  void check_key(const Fingerprint& key);

  Destination destination_;
  Identity identity_;
  std::shared_ptr<TerrainSource> terrains_ = std::make_shared<TerrainSource>();
  std::optional<LocalServer> server_;
  Log warn_;
  std::future<Result<ServerAddress>> lookup_;
  ServerAddress address_{};
  std::optional<KnownServers> known_servers_;  // unless the server is on this machine
  std::optional<Fingerprint> expected_key_;
  bool key_checked_ = false;
  std::optional<std::string> address_with_new_key_;
  std::optional<Uplink> link_;
  std::optional<GameClient> client_;
  std::optional<std::string> failure_;
};

}  // namespace fogline
