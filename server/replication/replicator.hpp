// Turns one client's view into snapshots. It is handed the view and nothing else of the world.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/protocol/input.hpp"
#include "common/protocol/ledger.hpp"
#include "server/replication/config_feed.hpp"
#include "server/replication/drift.hpp"
#include "server/visibility/viewshed.hpp"
#include "server/world/settings.hpp"

namespace fogline {

// Asks for the start of an array. The processor follows a long one by itself.
template <typename T>
void prefetch_all(std::span<T> items) {
  constexpr std::size_t line_bytes = 64;
  const auto bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < std::min<std::size_t>(bytes.size(), 80 * line_bytes); at += line_bytes)
    __builtin_prefetch(&bytes[at], 0, 2);
}

class Replicator {
 public:
  // One tick, as far as this client may know it.
  struct Frame {
    Tick tick;
    const Viewshed& view;
    Seen<Motion> motions;
    Seen<Look> looks;
    const std::shared_ptr<const ConfigPlan>& config;
    std::optional<OwnState> own;
  };

  // Shared by all clients, so that it stays in the cache.
  struct Scratch {
    std::vector<ViewId> due;
    std::vector<std::uint8_t> ranks;
  };

  Replicator(const Settings& settings, std::size_t datagram_bytes, std::int64_t first_sequence);

  void acknowledge(const Receipts& receipts);
  // Asks the processor for what the next two calls will read.
  void prefetch() const;
  // Acts on acknowledgements before the gate looks, and returns how many arrivals the rate has room for.
  std::size_t prepare(Viewshed& view);
  // Returns the bytes sent.
  std::size_t send(const Frame& frame, Scratch& scratch, const Send& send);

  // Whether the client has stopped acknowledging.
  bool stalled(Tick tick) const;

 private:
  struct Sent {
    Tick tick;
    std::uint8_t piece;
    std::uint8_t pieces;  // 0 if it held no configstrings
  };

  void settle(const Ledger::Entry& entry, bool received, Viewshed& view);
  void follow(const Frame& frame);
  void write_coming_or_going(const Frame& frame, ViewId id, ViewId gap, BitWriter& out);
  std::span<ViewId> ration(const Frame& frame, std::span<ViewId> due, int budget_bytes,
                           Scratch& scratch) const;
  std::size_t write_records(const Frame& frame, std::span<const ViewId> due, BitWriter& writer);
  int unsettled() const { return static_cast<int>(sent_.size()); }
  int tick_allowance() const { return settings_.max_rate / settings_.tick_rate; }

  const Settings& settings_;
  MotionCodec codec_;
  std::size_t datagram_bytes_;
  int credit_bytes_ = 0;
  int owed_arrivals_ = 0;
  bool rationed_ = false;
  float loss_ = 0;  // the share of recent datagrams

  std::vector<Slot> slots_;        // by id
  std::vector<Motion> baselines_;  // by id: the last motion known to have arrived
  std::int64_t settled_;           // the fate of every datagram up to this one is known
  std::vector<Sent> sent_;         // those after it
  Ledger ledger_;
  Receipts receipts_;
  std::int64_t reported_;  // the last datagram that `receipts_` covers
  ConfigFeed config_;
};

}  // namespace fogline
