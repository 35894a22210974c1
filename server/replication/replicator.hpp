// Turns one client's view into snapshots. It is handed the view and nothing else of the world.
//
// Snapshots are unreliable, and nothing is ever resent as it was. The replicator notes what each datagram
// said. When the client reports its fate, what arrived becomes the baseline for later updates, and what was
// lost is owed again, and said afresh. slot.hpp has the states that an id goes through.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/protocol/input.hpp"
#include "common/protocol/ledger.hpp"
#include "common/protocol/own_codec.hpp"
#include "server/replication/config_feed.hpp"
#include "server/replication/drift.hpp"
#include "server/replication/rate_meter.hpp"
#include "server/replication/rationing.hpp"

namespace fogline {

class Replicator {
 public:
  // One tick, as far as this client may know it.
  struct Sighted {
    Tick tick;
    Viewshed& view;
    vec3 eye;
    std::span<const Motion> motions;  // by body, and read only through the view
    std::span<const Look> looks;
    const std::shared_ptr<const ConfigPlan>& plan;
    std::optional<OwnState> own;
    int max_rate;
    float pixel_tolerance;
  };
  struct Scratch {
    std::vector<std::uint32_t> checked;
    IdSet records;
    std::vector<ViewId> due;
    std::vector<IdRun> departures;
    std::vector<Rationer::Ticket> tickets;
  };

  Replicator(int tick_rate, std::size_t datagram_bytes, std::int64_t first_sequence);

  // For a path that has turned out narrower or wider.
  void set_datagram_bytes(std::size_t bytes);

  void acknowledge(const Receipts& receipts);
  // Asks the processor for what the next two calls will read.
  void prefetch() const;
  // Acts on the acknowledgements, which frees ids for the gate to give out.
  void settle(Viewshed& view);
  // After the gate has looked. Returns the bytes sent.
  std::size_t send(const Sighted& now, Scratch& scratch, const Send& outbox);

  // Whether nothing has been reaching the client, by its own account or because it gives none.
  bool stalled(Tick tick) const;

 private:
  static constexpr ViewId block_ids = Viewshed::block_ids;

  struct Sent {
    Tick tick;
    std::uint16_t runs;  // of departures
    std::uint8_t piece;
    std::uint8_t pieces;  // 0 if it held no configstrings
  };
  struct Renumbering {
    ViewId from;
    ViewId to;
  };
  struct Due {
    std::span<ViewId> records;
    int arrivals;  // among them
  };
  // What is left to write of a snapshot.
  struct Contents {
    std::vector<ConfigPiece> pieces;
    std::span<const IdRun> departures;
    std::span<const ViewId> records;
  };

  // In replicator.cpp: the states.
  void settle_record(const Ledger::Entry& entry, bool received, Viewshed& view);
  void settle_departures(IdRun run, Tick sent_at, bool received, Viewshed& view);
  void follow(const Sighted& now);
  void begin_arrival(ViewId id, Slot::Importance importance, const Sighted& now);
  void depart(ViewId id, std::uint32_t tick, Viewshed& view);
  void release(ViewId id, Viewshed& view);
  ViewId end_renumbering(ViewId to);
  void compact(const Sighted& now);
  std::uint8_t copies_after_loss() const;

  // In snapshots.cpp: the datagrams.
  Contents choose(const Sighted& now, Scratch& scratch);
  Due find_due(const Sighted& now, Scratch& scratch);
  std::span<const IdRun> fit_departures(std::span<const IdRun> runs, int& budget_bytes);
  std::size_t write_datagram(const Sighted& now, std::size_t part, Contents& contents, const Send& outbox);
  std::size_t write_records(const Sighted& now, std::span<const ViewId> due, BitWriter& writer);
  void write_arrival_of(const Sighted& now, ViewId id, ViewId gap, BitWriter& out);

  int unsettled() const { return static_cast<int>(sent_.size()); }
  bool is_lossy() const;

  int tick_rate_;
  MotionCodec codec_;
  OwnCodec own_;
  std::size_t datagram_bytes_ = 0;
  RateMeter meter_;
  Rationer rationer_;
  bool rationed_ = false;
  float loss_ = 0;  // the share of recent datagrams

  std::vector<Slot> slots_;                        // by id
  std::vector<std::unique_ptr<Beliefs>> beliefs_;  // by block
  IdSet owing_;                                    // holds at least every slot that is owed a copy
  DriftWatch drift_;
  int departing_ = 0;          // how many slots are
  ViewId next_departure_ = 0;  // where the last snapshot ran out of room for them
  std::vector<Renumbering> renumberings_;
  int ticks_to_compact_ = 0;

  std::int64_t settled_;          // the fate of every datagram up to this one is known
  std::vector<Sent> sent_;        // those after it
  Ledger ledger_;                 // their records
  std::vector<IdRun> sent_runs_;  // and their departures
  Receipts receipts_;
  std::int64_t reported_;        // the last datagram that `receipts_` covers
  std::optional<Tick> reached_;  // the tick of the last datagram that arrived, or else of the first sent
  ConfigFeed config_;
};

}  // namespace fogline
