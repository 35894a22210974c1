// What a connection's sealed datagrams carry, for either end. It shares nothing with any other connection.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "common/net/seal.hpp"

namespace fogline {

// The size of datagram that every path is taken to carry. Only snapshots and probes are ever larger.
inline constexpr std::size_t narrowest_path_bytes = min_datagram_bytes + seal_overhead_bytes;
inline constexpr std::size_t max_messages_bytes = min_datagram_bytes - sizeof(std::uint16_t);

class SealedLink {
 public:
  using Transmit = std::function<void(Bytes datagram)>;

  // The parts of one datagram. Those that it lacks are empty.
  struct Received {
    Bytes messages{};
    Bytes state{};
    std::optional<std::uint64_t> probe{};
    std::optional<std::uint64_t> echo{};
    bool is_newest = false;
  };

  SealedLink(const SessionKeys& keys, PeerId session) : seal_(keys, session) {}

  std::optional<Received> open(Bytes datagram, DatagramBuffer& buffer);

  // A state waits for `flush`, unless messages take it along first.
  void queue_state(Bytes state);
  void prefetch() const;  // for `flush`
  void flush(const Transmit& transmit);
  void send_messages(Bytes messages, std::size_t path_bytes, const Transmit& transmit);
  // The datagram is padded to `bytes`.
  void send_probe(std::uint64_t token, std::size_t bytes, const Transmit& transmit);
  void send_echo(std::optional<std::uint64_t> token, const Transmit& transmit);

 private:
  void send(Content kind, Bytes content, const Transmit& transmit);
  Bytes waiting() const { return Bytes(states_).subspan(sent_bytes_); }

  Seal seal_;
  std::vector<std::uint8_t> states_;  // each after its length
  std::size_t sent_bytes_ = 0;        // of those
};

}  // namespace fogline
