#include "client/app/server_connection.hpp"

namespace fogline {
namespace {

// To expect this is to learn a server's key, and refuse it before anything of the player's is sent.
constexpr Fingerprint nobodys_key{};

}  // namespace

ServerConnection::ServerConnection(Destination destination, std::string name, Log log, Log warn)
    : destination_(std::move(destination)),
      identity_{
          .name = std::move(name), .password = destination_.password, .spectate = destination_.spectate},
      warn_(std::move(warn)) {
  if (!destination_.address.empty()) {
    lookup_ = resolve_later(destination_.address);
    return;
  }
  identity_.owner_key = secret_number() | 1;
  std::promise<Result<ServerAddress>> ready;
  lookup_ = ready.get_future();
  server_.emplace(LocalServer::Options{destination_.listen, destination_.password, identity_.owner_key,
                                       terrains_, std::move(log), destination_.setup},
                  std::move(ready));
}

Result<> ServerConnection::connect(const ServerAddress& server) {
  address_ = server;
  expected_key_ = server.key ? server.key : destination_.last_key;
  if (!server_ && !server.endpoint.address.is_loopback()) {
    const Result<> loaded = known_servers_.emplace().load();
    if (!loaded) warn_(loaded.error());
    if (!expected_key_) expected_key_ = known_servers_->key_of(server.name);
    // The line that cannot be read may be this server's, so this may be no first visit.
    if (!expected_key_ && !loaded) expected_key_ = nobodys_key;
  }
  // A player's own server knows them by the owner's key, and needs no lasting identity.
  auto link =
      Uplink::open(server.endpoint, {server_ ? Secret::random() : load_identity(warn_), expected_key_});
  if (!link) return failure(link);
  link_ = std::move(*link);
  identity_.handshake_hash = std::bind_front(&Uplink::handshake_hash, &*link_);
  client_.emplace(identity_, std::bind_front(&Uplink::send, &*link_), terrains_);
  return {};
}

// The link has already refused any key but the expected one. This remembers it, or says what went wrong.
void ServerConnection::check_key(const Fingerprint& key) {
  if (key == expected_key_.value_or(key)) {
    if (!known_servers_) return;
    destination_.last_key = key;
    if (const auto saved = known_servers_->remember(address_.name, key); !saved) warn_(saved.error());
  } else if (address_.key) {
    client_->session().end(*link_->trouble());
  } else {
    address_with_new_key_ = fmt::format("{}#{}", host_and_port(destination_.address), key.text());
    const char* doubt =
        expected_key_ == nobodys_key
            ? "cannot be checked, because the list of known servers cannot be read in full"
            : "has changed. Its admin may have replaced it, or somebody may be posing as that server";
    client_->session().end(fmt::format("the key of {} {}. If you trust the new key, connect to\n{}",
                                       address_.name, doubt, *address_with_new_key_));
  }
}

void ServerConnection::update(double now_s, const Stick& stick) {
  if (lookup_.valid() && lookup_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    const Result<> begun =
        lookup_.get().and_then([this](const ServerAddress& found) { return connect(found); });
    if (!begun) failure_ = begun.error();
  }
  if (!client_) return;
  link_->receive(std::bind_front(&GameClient::receive, &*client_));
  if (link_->server_key() && !std::exchange(key_checked_, true)) check_key(*link_->server_key());
  if (link_->trouble()) client_->session().end(*link_->trouble(), true);
  client_->update(now_s, stick);
  link_->flush();
  // A game that stood still, as it does on Windows while its window is dragged, is dropped like any other.
  // Giving up then would end the match for everyone whom it hosts.
  const Session& session = client_->session();
  if (server_ && session.joined() && session.ended() && session.may_return()) {
    client_.reset();
    if (const Result<> begun = connect(address_); !begun) failure_ = begun.error();
  }
}

}  // namespace fogline
