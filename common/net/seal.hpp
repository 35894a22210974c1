// One end of a connection's encryption. Every datagram after the handshake is:
//
//   | session: 12 bits | kind: 4 bits | counter: 16 bits | content, encrypted | tag: 16 bytes |
//
// The tag covers the header too. The nonce is the whole 64-bit counter, of which the low bits are enough to
// send: the receiver takes the value nearest to the newest that it has opened, and a wrong guess fails.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "common/net/cipher.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {

inline constexpr std::size_t seal_overhead_bytes = 4 + Cipher::tag_bytes;
inline constexpr std::size_t max_content_bytes = max_datagram_bytes - seal_overhead_bytes;

using DatagramBuffer = std::array<std::uint8_t, max_datagram_bytes>;

enum class Content : std::uint8_t {
  state,     // a snapshot or an input
  messages,  // a length and that many bytes of ENet's, and then perhaps a state
  probe,     // a token, and padding
  echo,      // a probe's token, or nothing to show that the sender is still there
};

// Which counters have been seen. It forgets all but the latest, and takes older ones as seen.
class ReplayWindow {
 public:
  static constexpr std::int64_t size = 256;

  std::int64_t newest() const { return newest_; }
  bool is_new(std::int64_t counter) const;
  void add(std::int64_t counter);

 private:
  std::int64_t newest_ = -1;
  std::bitset<size> seen_;  // by how far each is behind the newest
};

class Seal {
 public:
  struct Opened {
    Content kind;
    Bytes content;
    bool is_newest;  // no datagram that was sent after it has arrived
  };

  // The session that a datagram claims to belong to, if it has the shape of a sealed one.
  static std::optional<PeerId> session_of(Bytes datagram);

  Seal(const SessionKeys& keys, PeerId session)
      : sending_(keys.sending), receiving_(keys.receiving), session_(session) {}

  // Both return bytes that lie in `buffer`.
  Bytes seal(Content kind, Bytes content, DatagramBuffer& buffer);
  // Each authentic datagram opens once. Any other changes nothing.
  std::optional<Opened> open(Bytes datagram, DatagramBuffer& buffer);

 private:
  Cipher sending_;
  Cipher receiving_;
  PeerId session_;
  std::uint64_t sent_ = 0;
  ReplayWindow window_;
};

}  // namespace fogline
