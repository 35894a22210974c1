// Turns one client's view into snapshots. It is handed the view and nothing else of the world.
//
// Snapshots are unreliable, and nothing is ever resent as it was. The replicator notes what each datagram
// said. When the client reports its fate, what arrived becomes the baseline for later updates, and what was
// lost is owed again, and said afresh. slot.hpp has the states that an id goes through.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <ranges>
#include <vector>

#include "common/protocol/input.hpp"
#include "common/protocol/ledger.hpp"
#include "common/protocol/own_codec.hpp"
#include "common/protocol/updates.hpp"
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
    Prefetcher& ahead;
  };
  struct Scratch {
    DriftWatch::Scratch drift;
    IdSet records;
    std::vector<ViewId> due;
    std::vector<IdRun> departures;
    std::vector<Rationer::Ticket> tickets;
    std::vector<ViewId> updated;
    std::vector<UpdateBatch::Source> sources;
    std::vector<UpdateBatch> batches;
  };

  Replicator(int tick_rate, std::size_t datagram_bytes, std::int64_t first_sequence);

  // For a path that has turned out narrower or wider.
  void set_datagram_bytes(std::size_t bytes);

  void acknowledge(const Receipts& receipts);
  // These list what `send` will read. The second reads what the first has listed.
  void prefetch_lists(Prefetcher& ahead) const { beliefs_.prefetch_lists(ahead); }
  void prefetch_ids(const Viewshed& view, Tick tick, Prefetcher& ahead) const;
  // After the gate has looked. It also frees the ids of acknowledged departures, for the next look. Returns
  // the bytes sent.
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
    bool spared;          // some of its ids may be owed a copy that is not yet due
  };
  struct Renumbering {
    ViewId from;
    ViewId to;
  };
  struct Due {
    std::span<ViewId> records;
    std::ptrdiff_t arrivals;  // about how many of them
  };
  // What is left to write of a snapshot.
  struct Contents {
    std::vector<ConfigPiece> pieces;
    std::span<const IdRun> departures;
    std::size_t departure_bytes = 0;  // before any was written
    std::span<const ViewId> records;
    const UpdateBatch* batches = nullptr;  // the updates among them, in order
    std::size_t next_update = 0;
  };

  // In replicator.cpp: the states.
  void settle(Viewshed& view);
  void settle_record(const Ledger::Entry& entry, bool received, Viewshed& view);
  void settle_departures(IdRun run, Tick sent_at, bool received, Viewshed& view);
  void follow(const Sighted& now);
  void begin_arrival(ViewId id, Slot::Importance importance, const Sighted& now);
  void depart(ViewId id, Tick tick, Viewshed& view);
  void make_due(ViewId id);
  void release(ViewId id, Viewshed& view);
  ViewId end_renumbering(ViewId to);
  void compact(const Sighted& now);
  std::uint8_t copies_after_loss() const;

  // In snapshots.cpp: the datagrams.
  Contents choose(const Sighted& now, Scratch& scratch);
  void end_sparing(Tick tick);
  Due find_due(const Sighted& now, Scratch& scratch);
  void fit_departures(std::span<const IdRun> runs, int budget_bytes, Contents& contents);
  std::size_t write_datagram(const Sighted& now, std::size_t part, Contents& contents, const Send& outbox);
  void encode_updates(const Sighted& now, std::span<const ViewId> records, Scratch& scratch);
  void write_records(const Sighted& now, Contents& contents, BitWriter& writer);
  void write_arrival_of(const Sighted& now, ViewId id, ViewId gap, BitWriter& out);

  // The view may have shrunk since the run was sent.
  std::ranges::iota_view<ViewId, ViewId> ids_left_of(IdRun run) const {
    return {run.first, std::clamp(static_cast<ViewId>(slots_.size()), run.first, run.end())};
  }
  int unsettled() const { return static_cast<int>(sent_.size()); }
  bool is_lossy() const;
  bool is_spared(const Slot& slot) const;

  int tick_rate_;
  MotionCodec codec_;
  OwnCodec own_;
  std::size_t datagram_bytes_ = 0;
  RateMeter meter_;
  Rationer rationer_;
  bool rationed_ = false;
  bool sparing_ = false;
  float loss_ = 0;  // the share of recent datagrams

  std::vector<Slot> slots_;  // by id
  Beliefs beliefs_;
  // The slots that are owed a copy, other than those that are being spared.
  IdSet due_records_;
  IdSet due_departures_;
  DriftWatch drift_;
  int departing_ = 0;          // the slots in that state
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
