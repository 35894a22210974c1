#include "client/core/replica.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/protocol/arrival.hpp"
#include "common/protocol/updates.hpp"

namespace fogline {

Replica::Replica(const Welcome& welcome)
    : tick_rate_(welcome.tick_rate),
      codec_(welcome.tick_rate),
      own_codec_(welcome.tick_rate),
      tick_(welcome.tick),
      newest_(welcome.first_sequence + 0xFFFF),
      settled_(newest_) {}

Result<Replica::News> Replica::receive(Bytes datagram) {
  BitReader in(datagram);
  SnapshotHeader header;
  read(in, header);
  const std::int64_t sequence = unwrap(header.sequence, newest_);
  if (in.ok() && sequence <= newest_) return News{};
  const Tick tick = unwrap(header.tick, tick_);
  if (!in.ok() || tick < tick_ || datagram.size() > max_datagram_bytes) return fail("a malformed snapshot");
  tick_ = tick;
  record_receipt(sequence, sequence - header.settled_lag);

  const std::optional<OwnState> own = own_codec_.read(in, sequence, tick);
  News news{.fresh = true, .own = own.has_value(), .config_known = header.config_current};
  if (own) own_ = own;
  if (header.config) {
    const Result<bool> complete = add_piece(*header.config);
    if (!complete) return failure(complete);
    news.config_known = *complete;
  }
  changes_.clear();
  remove_departed(in);
  news.last_of_tick = read_records(in);
  if (!in.ok()) return fail("a malformed snapshot");
  news.changes = changes_;
  return news;
}

void Replica::record_receipt(std::int64_t sequence, std::int64_t settled) {
  for (std::int64_t lost = std::max(newest_ + 1, sequence - max_unacknowledged); lost < sequence; ++lost) {
    received_[lost % max_unacknowledged] = false;
  }
  received_[sequence % max_unacknowledged] = true;
  newest_ = sequence;
  settled_ = std::max(settled_, settled);
  own_codec_.settle_through(settled_, true);
  ledger_.settle_through(settled_, [&](std::int64_t, std::span<const Ledger::Entry> entries) {
    for (const Ledger::Entry& entry : entries) entities_[entry.id].baseline = entry.motion;
  });
  if (sequence % 64 == 0) ledger_.shrink();
  ledger_.open(sequence);
}

// The strings change together or not at all, so a type is never seen with another type's parameters.
Result<bool> Replica::add_piece(const ConfigPiece& piece) {
  if (piece.index == 0) {
    pieces_.clear();
    pieces_tick_ = tick_;
    next_piece_ = 0;
  }
  if (pieces_tick_ != tick_ || piece.index != next_piece_) return false;
  pieces_.insert(pieces_.end(), piece.text.begin(), piece.text.end());
  if (++next_piece_ < piece.count) return false;

  BitReader in(pieces_);
  const bool changed = cells_.read(in);
  if (!in.ok()) return fail("malformed configstrings");
  if (!changed) return true;
  auto plan = cells_.plan();
  if (!plan) return fail("bad configstrings: {}", plan.error());
  plan_ = std::make_shared<ConfigPlan>(std::move(*plan));
  strings_tick_ = -1;
  return true;
}

const Configstrings& Replica::configstrings() const {
  if (plan_ && strings_tick_ != tick_ && (strings_tick_ < 0 || !plan_->is_steady())) {
    strings_ = conditions_at(*plan_, tick_, tick_rate_).strings;
    strings_tick_ = tick_;
  }
  return strings_;
}

bool Replica::remove(ViewId id) {
  if (id >= entities_.size() || !std::exchange(entities_[id].present, false)) return false;
  --size_;
  return true;
}

void Replica::remove_departed(BitReader& in) {
  read_departures(in, departures_);
  for (const IdRun run : departures_) {
    for (ViewId id = run.first; id < std::min<std::size_t>(run.end(), entities_.size()); ++id) {
      if (remove(id)) changes_.push_back({Change::Type::departed, id});
    }
  }
}

// Returns whether this is the tick's last datagram.
bool Replica::read_records(BitReader& in) {
  const auto tick = static_cast<std::uint32_t>(tick_);
  ViewId next_id = 0;
  ViewId gap = 0;
  for (Record record = read_record(in, gap); record != Record::end; record = read_record(in, gap)) {
    const ViewId id = next_id + gap;
    next_id = id + 1;
    const bool present = id < entities_.size() && entities_[id].present;
    if (id >= max_view_ids || (record == Record::update && !present)) {
      in.refuse();
    } else if (record == Record::update) {
      Entity& entity = entities_[id];
      entity.motion = read_update(in, codec_, tick, entity.baseline);
      ledger_.add(id, entity.motion, entity.motion.tick);
      changes_.push_back({Change::Type::updated, id});
    } else {
      read_arrival_of(in, id, record == Record::renumbering);
    }
  }
  return gap == 0;
}

void Replica::read_arrival_of(BitReader& in, ViewId id, bool renumbering) {
  if (id >= entities_.size()) {
    entities_.resize(id + 1);
    looks_.resize(id + 1);
  }
  Entity& entity = entities_[id];
  Look look;
  Change change{entity.present ? Change::Type::updated : Change::Type::arrived, id};
  if (renumbering) in.field(change.old_id, 0, max_view_ids - 1);
  if (renumbering && !entity.present && remove(change.old_id)) change.type = Change::Type::renumbered;
  entity.motion = {.tick = static_cast<std::uint32_t>(tick_)};
  read_arrival(in, look, entity.motion, change.delay);
  ledger_.add(id, entity.motion, entity.motion.tick);
  changes_.push_back(change);
  if (std::exchange(entity.present, true)) return;
  if (!look.name.empty()) look.name = printable(look.name);
  looks_[id] = std::move(look);
  ++size_;
}

Receipts Replica::receipts() const {
  Receipts receipts{static_cast<std::uint16_t>(settled_ + 1),
                    static_cast<std::uint16_t>(std::min<std::int64_t>(newest_ - settled_, Receipts::most))};
  for (int i = 0; i < receipts.count; ++i)
    receipts.received[i] = received_[(settled_ + 1 + i) % max_unacknowledged];
  return receipts;
}

vec3 Replica::position_m(ViewId id, Tick tick) const {
  return vec3(codec_.position_at(entities_[id].motion, static_cast<std::uint32_t>(tick))) /
         Motion::steps_per_m;
}

}  // namespace fogline
