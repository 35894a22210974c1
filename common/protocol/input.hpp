// What a client sends every tick: its controls, and which snapshots it has received. Never a position.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "common/protocol/wire.hpp"
#include "common/world/flight.hpp"

namespace fogline {

// It starts where the server last said its knowledge ends, so no loss can leave a datagram's fate unreported.
struct Receipts {
  static constexpr int most = 256;

  std::uint16_t first_sequence = 0;
  std::uint16_t count = 0;
  std::bitset<most> received;
};

struct Input {
  static constexpr int max_controls = 15;
  static constexpr int max_view_lag = 63;

  Receipts receipts;
  std::uint16_t stamp = 0;    // the client's clock, which the server echoes and never reads
  std::uint16_t tick = 0;     // of the first controls
  std::uint8_t view_lag = 0;  // how many ticks behind its own craft the client draws the others
  std::uint8_t count = 0;
  std::array<Controls, max_controls> controls{};  // newest first, the older ones against loss
};

void send_input(const Send& send, const Input& input);
std::optional<Input> parse_input(Bytes bytes);

}  // namespace fogline
