// The client's copy of what it has been sent: the snapshot decoder.
#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/protocol/config_cells.hpp"
#include "common/protocol/input.hpp"
#include "common/protocol/ledger.hpp"
#include "common/protocol/messages.hpp"
#include "common/protocol/own_codec.hpp"

namespace fogline {

class Replica {
 public:
  struct Entity {
    Motion motion;  // the last word on it
    Motion baseline;
    bool present = false;
  };

  struct Change {
    // A repeated arrival counts as an update.
    enum class Type : std::uint8_t { updated, arrived, renumbered, departed };

    Type type;
    ViewId id;
    int delay = 0;      // of an arrival
    ViewId old_id = 0;  // of a renumbering
  };
  // What one datagram did.
  struct News {
    bool fresh = false;         // false if it was a duplicate, or was overtaken; it then counts as lost
    bool own = false;           // it held the client's own craft
    bool config_known = false;  // the configstrings are now those of its tick
    bool last_of_tick = false;
    std::span<const Change> changes{};
  };

  explicit Replica(const Welcome& welcome);

  Result<News> receive(Bytes datagram);
  Receipts receipts() const;

  Tick tick() const { return tick_; }
  const std::optional<OwnState>& own() const { return own_; }
  const std::shared_ptr<const ConfigPlan>& plan() const { return plan_; }  // null until the first has come
  const Configstrings& configstrings() const;                              // of the latest tick
  std::span<const Entity> entities() const { return entities_; }           // by id
  const Look& look(ViewId id) const { return looks_[id]; }
  std::size_t size() const { return size_; }
  // Where the entity is taken to be at a tick, which must not be before the latest.
  vec3 position_m(ViewId id, Tick tick) const;

 private:
  void record_receipt(std::int64_t sequence, std::int64_t settled);
  Result<bool> add_piece(const ConfigPiece& piece);
  bool read_records(BitReader& in);
  void read_arrival_of(BitReader& in, ViewId id, bool renumbering);
  void remove_departed(BitReader& in);
  bool remove(ViewId id);

  int tick_rate_;
  MotionCodec codec_;
  OwnCodec own_codec_;
  Tick tick_;
  std::int64_t newest_;
  std::int64_t settled_;
  std::bitset<max_unacknowledged> received_;
  Ledger ledger_;

  std::optional<OwnState> own_;
  ConfigCells cells_;
  std::shared_ptr<const ConfigPlan> plan_;
  mutable Configstrings strings_;  // worked out only when asked for
  mutable Tick strings_tick_ = -1;
  std::vector<std::uint8_t> pieces_;
  Tick pieces_tick_ = -1;
  int next_piece_ = 0;

  std::vector<Entity> entities_;
  std::vector<Look> looks_;
  std::size_t size_ = 0;
  std::vector<Change> changes_;
  std::vector<IdRun> departures_;
};

}  // namespace fogline
