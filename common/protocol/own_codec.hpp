// The receiver's own craft, which prediction needs exactly and on every tick.
//
// Both ends know the last two states that arrived in settled datagrams. They carry the craft on from those in
// the same way, and only the difference from that guess is sent. Whenever the guess is poor, as after a
// teleport, the state goes whole.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/protocol/snapshot.hpp"

namespace fogline {

class OwnCodec {
 public:
  struct Entry {
    std::int64_t sequence;
    Tick tick;
    OwnState state;
  };

  explicit OwnCodec(int tick_rate) : tick_rate_(tick_rate) {}

  // Each is called for every datagram, and only the first of a tick has a state.
  void write(BitWriter& out, std::int64_t sequence, Tick tick, std::optional<OwnState> own);
  std::optional<OwnState> read(BitReader& in, std::int64_t sequence, Tick tick);

  // The fate of the datagrams up to `last` that were not yet settled.
  void settle_through(std::int64_t last, bool received);

  std::span<const Entry> unsettled() const { return unsettled_; }

 private:
  void fields(auto& stream, std::int64_t sequence, Tick tick, std::optional<OwnState>& own);

  int tick_rate_;
  std::vector<Entry> unsettled_;
  std::optional<Entry> baseline_;
  Entry before_baseline_{};
};

}  // namespace fogline
