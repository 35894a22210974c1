// The layout of a snapshot datagram: a header, the own craft, departures, and then records in order of id.
// docs/protocol.md explains it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/protocol/bits.hpp"
#include "common/protocol/motion.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {

// Each client numbers the entities in its own view, so an id says nothing about the rest of the world.
using ViewId = std::uint32_t;
inline constexpr std::size_t max_view_ids = 1 << 18;

inline constexpr int max_unacknowledged = 2048;  // datagrams
inline constexpr int max_config_pieces = 16;
inline constexpr std::size_t max_config_piece_bytes = 480;
inline constexpr float min_entity_radius_m = 0.125f;
inline constexpr float max_entity_radius_m = 4000;
inline constexpr int max_arrival_delay = 15;

// The receiver's own craft, exactly.
struct OwnState {
  static constexpr int counts = 16;
  static constexpr int directions = 24;

  Craft craft{};
  std::uint8_t health = full_health;  // 0 while dead
  std::uint8_t team = 0;
  std::uint8_t placements = 0;  // counts spawns and teleports, modulo `counts`
  std::uint8_t hits = 0;        // counts hits on craft that the pilot could see
  std::uint8_t livery = 0;
  std::uint8_t struck_from = 0;  // of `directions`, by yaw and from 1; 0 if the last harm was no shot
  ToolSet tools = ToolSet::all();
  bool locked = false;  // a missile is homing on it
  bool armed = false;
  bool lamp = false;
  bool shielded = false;
  bool followed = false;                // it is another pilot's craft, which the receiver only rides with
  std::optional<std::uint16_t> echo{};  // the stamp of an input that arrived during this tick

  static std::uint8_t direction_of(std::optional<float> yaw_deg);
  std::optional<float> struck_from_deg() const;
};

// A part of the changed configstrings. They apply once all of a tick's pieces are in.
struct ConfigPiece {
  std::uint8_t index = 0;
  std::uint8_t count = 1;
  std::string text;
};

struct SnapshotHeader {
  std::uint16_t sequence = 0;
  std::uint16_t tick = 0;
  // The server knows the fate of every datagram up to this many back. Of those that arrived, the latest to
  // mention an entity is its baseline.
  std::uint16_t settled_lag = 1;
  bool config_current = true;  // the client is known to hold this tick's configstrings
  std::optional<ConfigPiece> config{};
};

void write(BitWriter& out, const SnapshotHeader& header);
void read(BitReader& in, SnapshotHeader& header);

// Departures cross the wire as runs of ids, in order, with at least one id between each run and the next.
struct IdRun {
  ViewId first;
  ViewId count;

  ViewId end() const { return first + count; }
};
struct RunsThatFit {
  std::size_t runs;
  std::size_t bytes;
};
RunsThatFit runs_that_fit(std::span<const IdRun> runs, std::size_t room_bytes);
void write_departures(BitWriter& writer, std::span<const IdRun> runs);
void read_departures(BitReader& in, std::vector<IdRun>& runs);

// A renumbering is an arrival that names the id under which the client already has the entity.
enum class Record : std::uint8_t { update, arrival, renumbering, end };

// A record starts with the gap since the last one's id. Updates are most of all records, so theirs is the gap
// alone, and one value is set aside to announce the other kinds.
inline constexpr ViewId other_record = 2;
inline constexpr int arrival_gap_order = 3;  // arrivals fill the holes in a view, and so lie far apart

inline void write_record(BitWriter& out, Record record, ViewId gap) {
  if (record == Record::update) {
    out.put(golomb(gap + (gap >= other_record ? 1 : 0), 0));
  } else {
    out.put(golomb(other_record, 0) + Code{static_cast<unsigned>(record) - 1, 2} +
            golomb(gap, record == Record::end ? 0 : arrival_gap_order));
  }
}

inline Record read_record(BitReader& in, ViewId& gap) {
  gap = in.get_golomb(0);
  if (gap != other_record) {
    gap -= gap > other_record ? 1 : 0;
    return in.ok() ? Record::update : Record::end;
  }
  Record record{};
  in.field(record, static_cast<int>(Record::arrival), static_cast<int>(Record::end));
  gap = in.get_golomb(record == Record::end ? 0 : arrival_gap_order);
  return in.ok() ? record : Record::end;
}

// The end has no id, so in place of a gap it says whether more datagrams follow in this tick.
inline void write_end(BitWriter& out, bool last_of_tick) {
  write_record(out, Record::end, last_of_tick ? 0 : 1);
}

// No record with its id is longer.
inline constexpr std::size_t max_record_bytes = 36 + max_name_bytes;

}  // namespace fogline
