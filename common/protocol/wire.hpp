// What both ends of a connection agree on, and how a core hands packets to whatever carries them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "common/protocol/bits.hpp"

namespace fogline {

inline constexpr std::uint16_t protocol_version = 2;
inline constexpr std::uint16_t default_port = 27'700;
inline constexpr std::size_t max_datagram_bytes = 1200;
inline constexpr std::size_t min_datagram_bytes = 548;  // the room for a snapshot on the narrowest path
inline constexpr std::size_t max_name_bytes = 24;
inline constexpr int silence_limit_s = 10;  // either side gives up on the other after this long

enum class Channel : std::uint8_t {
  messages,  // reliable and in order
  state,     // snapshots one way and inputs the other, neither reliable nor in order
};

using PeerId = std::uint16_t;  // a connection, as the server's transport numbers it
using Send = std::function<void(Channel, Bytes)>;

}  // namespace fogline
