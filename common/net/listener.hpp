// The server's UDP port: sealed connections, bounded against floods, and queries from server browsers.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/base/worker_pool.hpp"
#include "common/net/endpoint.hpp"
#include "common/protocol/peer_info.hpp"

namespace fogline {

class Listener {
 public:
  struct Handlers {
    std::function<void(PeerId, const PeerInfo&)> connected;
    std::function<void(PeerId, const PeerInfo&)> path_changed;  // to another address, or another size
    std::function<void(PeerId, Channel, Bytes)> received;
    std::function<void(PeerId, std::string_view why)> disconnected;
    // Gets what follows the four 0xFF bytes, and returns the reply likewise, or nothing.
    std::function<std::string(Address, std::string_view)> queried = [](Address, std::string_view) {
      return "";
    };
  };

  static Result<Listener> open(Endpoint local, const KeyPair& key, int max_clients, Handlers handlers);
  Listener(Listener&&) noexcept;
  Listener& operator=(Listener&&) noexcept;
  ~Listener();

  // Sleeps until `deadline_s` on the steady clock, waking to receive often enough that nothing overflows.
  // Returns the seconds that it spent awake.
  double receive_until(double deadline_s);

  // Nothing leaves until `flush`. States for different peers may be sent from different threads.
  void send(PeerId peer, Channel channel, Bytes bytes);
  void flush(WorkerPool* workers = nullptr);  // which share the sealing and the sending
  // Until it is admitted, a connection's slot may be taken from it when slots run out.
  void admit(PeerId peer);
  // Disconnects once all that was sent has arrived. No handler hears of the peer again.
  void close(PeerId peer);

  // Sends the text at once and in the clear, after the four 0xFF bytes.
  void send_out_of_band(Endpoint to, std::string_view text) const;

  int ping_ms(PeerId peer) const;
  std::size_t connections() const;
  std::uint16_t port() const;

 private:
  struct Impl;
  explicit Listener(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace fogline
