// The connection to one server, from finding or starting it to the reason why it ended.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "client/app/local_server.hpp"
#include "client/core/game_client.hpp"
#include "common/net/uplink.hpp"

namespace fogline {

struct Destination {
  std::string address{};         // empty to start a server in this process
  Endpoint listen{loopback, 0};  // for that server
  std::string password{};
};

// Looks the address up on another thread, which nobody ever has to wait for.
std::future<Result<Endpoint>> resolve_later(std::string address);

class ServerConnection {
 public:
  ServerConnection(Destination destination, std::string name, std::function<void(std::string_view)> log);
  ServerConnection(const ServerConnection&) = delete;  // the client points at the link
  ServerConnection& operator=(const ServerConnection&) = delete;

  void update(double now_s, const Stick& stick);

  const Destination& destination() const { return destination_; }
  GameClient* client() { return client_ ? &*client_ : nullptr; }
  const std::optional<std::string>& ended() const { return client_ ? client_->session().ended() : failure_; }

 private:
  void connect();

  Destination destination_;
  Identity identity_;
  std::shared_ptr<TerrainSource> terrains_ = std::make_shared<TerrainSource>();
  std::optional<LocalServer> server_;
  std::future<Result<Endpoint>> endpoint_;
  std::optional<Uplink> link_;
  std::optional<GameClient> client_;
  std::optional<std::string> failure_;
};

}  // namespace fogline
