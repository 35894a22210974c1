#include "client/app/server_connection.hpp"

namespace fogline {

std::future<Result<Endpoint>> resolve_later(std::string address) {
  std::packaged_task lookup([address = std::move(address)] { return resolve(address); });
  auto found = lookup.get_future();
  std::thread(std::move(lookup)).detach();
  return found;
}

ServerConnection::ServerConnection(Destination destination, std::string name,
                                   std::function<void(std::string_view)> log)
    : destination_(std::move(destination)), identity_{std::move(name), destination_.password} {
  if (!destination_.address.empty()) {
    endpoint_ = resolve_later(destination_.address);
    return;
  }
  identity_.owner_key = secret_number() | 1;
  std::promise<Result<Endpoint>> ready;
  endpoint_ = ready.get_future();
  server_.emplace(LocalServer::Options{destination_.listen, destination_.password, identity_.owner_key,
                                       terrains_, std::move(log)},
                  std::move(ready));
}

void ServerConnection::connect() {
  auto link = endpoint_.get().and_then(Uplink::open);
  if (!link) {
    failure_ = link.error();
    return;
  }
  link_ = std::move(*link);
  client_.emplace(identity_, std::bind_front(&Uplink::send, &*link_), terrains_);
}

void ServerConnection::update(double now_s, const Stick& stick) {
  if (endpoint_.valid() && endpoint_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    connect();
  if (!client_) return;
  link_->receive(std::bind_front(&GameClient::receive, &*client_));
  if (link_->trouble()) client_->session().end(*link_->trouble());
  client_->update(now_s, stick);
  link_->flush();
}

}  // namespace fogline
