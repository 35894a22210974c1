// A client's sealed connection to a server.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/net/handshake.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {

class Uplink {
 public:
  static Result<Uplink> open(Endpoint server, Credentials credentials = {});
  Uplink(Uplink&&) noexcept;
  Uplink& operator=(Uplink&&) noexcept;
  ~Uplink();  // tells the server

  // Hands over what has arrived, without waiting.
  void receive(const Send& deliver);
  // Nothing leaves until `flush`. Messages sent before the connection is up wait for it.
  void send(Channel channel, Bytes bytes);
  void flush();
  // Sleeps until something arrives, or for this long.
  void wait(double seconds) const;

  // Set once the connection has failed or ended.
  const std::optional<std::string>& trouble() const;
  // Set once the server has proved a key, even one that the credentials refuse.
  const std::optional<Fingerprint>& server_key() const;
  // Valid once anything has been received.
  Digest handshake_hash() const;

 private:
  struct Impl;
  explicit Uplink(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace fogline
