// Reliable, ordered messages for many connections: ENet, kept off the network.
//
// ENet wants a socket of its own, but here every datagram must be sealed, may come from a new address, and
// must leave from the address that was dialled. So ENet's socket is a doorbell: it is on loopback, talks only
// to itself, and carries single bytes that mean nothing. Two of ENet's public hooks do the rest.
//
//   - `checksum` is shown each datagram that is about to leave. It hands that to `transmit`, and leaves ENet
//     a single byte to send.
//   - `intercept` is shown each datagram that was read. It swaps that for one that was given to `feed`.
//
// If a later ENet treated the hooks differently, no message would get through, and none would leak.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "common/base/result.hpp"
#include "common/protocol/wire.hpp"

struct _ENetHost;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming): ENet's name

namespace fogline {

class MessageHost {
 public:
  static constexpr std::size_t most_peers = 4095;

  struct Handlers {
    // At most `max_messages_bytes`, for the other end's `feed`. It must not call back.
    std::function<void(PeerId, Bytes)> transmit;
    std::function<void(PeerId)> opened;
    std::function<void(PeerId, Bytes message)> received;
    std::function<void(PeerId)> closed;
  };

  static Result<std::unique_ptr<MessageHost>> open(std::size_t peers, Handlers handlers);
  MessageHost(const MessageHost&) = delete;  // ENet points back at it
  MessageHost& operator=(const MessageHost&) = delete;
  ~MessageHost();

  // Takes a free peer, if there is one. It opens at the next `service`, and pings the other end.
  std::optional<PeerId> add();
  // Both tell the other end. `close` waits until all that was sent has arrived, and `closed` follows it.
  void close(PeerId peer);
  void close_now(PeerId peer);

  // Queues what the other end transmitted, for `service`, if it is of a kind that Fogline sends. Returns how
  // many of ENet's commands that was.
  int feed(PeerId peer, Bytes bytes);
  // Handles what was fed, acknowledges it, and resends what is overdue.
  void service();

  void send(PeerId peer, Bytes message);
  void flush();

  // What waits to be acknowledged, on which ENet puts no bound.
  std::size_t backlog_bytes(PeerId peer) const { return peers_[peer].backlog_bytes; }
  int round_trip_ms(PeerId peer) const;
  std::size_t connections() const;

 private:
  friend struct EnetHooks;

  struct Peer {
    std::size_t backlog_bytes = 0;
    std::vector<std::uint8_t> pieces;  // of the message that is arriving
  };

  struct Fed {
    PeerId peer;
    std::vector<std::uint8_t> datagram;  // as ENet reads it
    std::size_t trusted_bytes = 0;       // its start, which this end wrote
  };

  MessageHost(std::size_t peers, Handlers handlers) : handlers_(std::move(handlers)), peers_(peers) {}
  void queue(PeerId peer, Bytes sent_time, Bytes commands);
  void handle_events();
  void add_piece(PeerId peer, Bytes piece);

  Handlers handlers_;
  std::vector<Peer> peers_;
  std::deque<Fed> inbox_;
  std::vector<std::uint8_t> reading_;  // ENet points into it
  _ENetHost* host_ = nullptr;
};

}  // namespace fogline
