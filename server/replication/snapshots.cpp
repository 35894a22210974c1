// The replicator's datagrams: choosing what a tick's snapshot holds, and writing it.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "common/protocol/arrival.hpp"
#include "server/replication/replicator.hpp"
#include "server/visibility/prefetch.hpp"

namespace fogline {
namespace {

using State = Slot::State;

constexpr float clean_loss = 0.001f;  // six seconds after a single loss
// Past this many unsettled datagrams a client gets one a tick, until it catches up or is dropped.
constexpr int congested_datagrams = 512;
// Even while configstrings overdraw the rate, what has gone must leave.
constexpr int least_departure_bytes = 16;
constexpr std::size_t most_prefetched_records = 256;  // more would push out the first

// An error goes on growing while its lost correction is reported, so a lossy link is corrected sooner.
float tolerance_at(float loss, float pixel_tolerance) {
  constexpr float tightening_per_loss = 3;
  constexpr float most_tightening = 0.12f;
  return pixel_tolerance * (1 - std::min(tightening_per_loss * loss, most_tightening));
}

}  // namespace

std::size_t Replicator::send(const Sighted& now, Scratch& scratch, const Send& outbox) {
  follow(now);
  if (!meter_.earn(now.max_rate, rationed_)) return 0;
  if (!reached_) reached_ = now.tick;

  Contents contents = choose(now, scratch);
  const auto has_more = [&](std::size_t part) {
    const bool has_entities = !contents.departures.empty() || !contents.records.empty();
    return part < contents.pieces.size() || (has_entities && unsettled() < congested_datagrams);
  };
  std::size_t bytes = 0;
  for (std::size_t part = 0; part == 0 || has_more(part); ++part)
    bytes += write_datagram(now, part, contents, outbox);
  return bytes;
}

Replicator::Contents Replicator::choose(const Sighted& now, Scratch& scratch) {
  const auto tick = static_cast<std::uint32_t>(now.tick);
  Contents contents{config_.pieces(now.tick, now.plan)};
  int budget_bytes = meter_.payload_bytes(datagram_bytes_);
  for (const ConfigPiece& piece : contents.pieces) budget_bytes -= static_cast<int>(piece.text.size());

  const Due due = find_due(now, scratch);
  contents.departures = fit_departures(scratch.departures, budget_bytes);
  contents.records =
      rationer_.choose({tick, slots_, now.eye, {now.view, now.motions}, {now.view, now.looks}, due.arrivals},
                       due.records, budget_bytes, scratch.tickets);
  rationed_ = contents.records.size() < due.records.size();
  return contents;
}

// In order, the ids that need a record: those that have drifted, and those that are owed a copy. Departures
// go to the scratch, as runs.
Replicator::Due Replicator::find_due(const Sighted& now, Scratch& scratch) {
  const auto tick = static_cast<std::uint32_t>(now.tick);
  scratch.due.resize(std::max(scratch.due.size(), slots_.size() + IdSet::overrun));
  scratch.records.reset(slots_.size());
  drift_.find(beliefs_, now.view, {now.view, now.motions},
              {codec_, tick, now.eye, tolerance_at(loss_, now.pixel_tolerance), rationed_}, scratch.checked,
              scratch.records);

  // Three snapshots lost in a row cannot take both the first copy and the last. So in a crowd, on a link that
  // has been losing nothing, a shot's second copy waits for three ticks. On a quick link it is never needed.
  const bool sparing = now.view.is_crowded() && loss_ < clean_loss;
  const auto can_wait = [&](const Slot& slot) {
    return sparing & (slot.importance == Slot::Importance::fleeting) & (slot.owed == Slot::first_copies - 1) &
           (tick - slot.tick < Slot::first_copies - 1U);
  };
  ViewId* const ids = scratch.due.data();
  std::size_t departures = 0;
  int arrivals = 0;
  // Which way each goes cannot be foreseen, so this has no branches.
  for (const ViewId id : owing_.list(ids)) {
    const Slot& slot = slots_[id];
    const bool is_due = (slot.owed > 0) & !can_wait(slot);
    const bool departs = slot.state == State::departing;
    owing_.remove(id, slot.owed == 0);
    scratch.records.add(id, is_due & !departs);
    arrivals += is_due & !departs & (slot.state != State::known);
    ids[departures] = id;
    departures += is_due & departs & (id >= next_departure_);
  }
  scratch.departures.clear();
  for (const ViewId id : std::span(ids, departures)) {
    if (scratch.departures.empty() || scratch.departures.back().end() != id)
      scratch.departures.push_back({id, 0});
    ++scratch.departures.back().count;
  }

  const std::span records = scratch.records.list(ids);
  // Waiting for these is otherwise most of the time that an update takes.
  for (const ViewId id : records.first(std::min(records.size(), most_prefetched_records))) {
    prefetch_line(slots_[id]);
    if (const Beliefs* beliefs = beliefs_[id / block_ids].get())
      prefetch_line(beliefs->baselines[id % block_ids]);
  }
  return {records, arrivals};
}

// Departures take all the room that they need, and need little: a whole view's are at most a bit and a half
// an id. When even that is too much, the next snapshot carries on from where this stops.
std::span<const IdRun> Replicator::fit_departures(std::span<const IdRun> runs, int& budget_bytes) {
  const RunsThatFit fit = runs_that_fit(runs, std::max(budget_bytes, least_departure_bytes));
  next_departure_ = fit.runs < runs.size() ? runs[fit.runs].first : 0;
  budget_bytes -= static_cast<int>(fit.bytes);
  return runs.first(fit.runs);
}

[[gnu::always_inline]] inline void Replicator::write_arrival_of(const Sighted& now, ViewId id, ViewId gap,
                                                                BitWriter& out) {
  const auto tick = static_cast<std::uint32_t>(now.tick);
  Slot& slot = slots_[id];
  slot.state = State::arriving;
  slot.owed = std::max(slot.owed - 1, 0);
  const std::uint8_t delay = std::min<std::uint32_t>(slot.delay + (tick - slot.tick), max_arrival_delay);
  slot.delay = delay;
  slot.tick = tick;
  const Seen motions(now.view, now.motions);
  const Motion& motion = motions[id];
  if (slot.renumbered) [[unlikely]] {
    write_record(out, Record::renumbering, gap);
    out.field(std::ranges::find(renumberings_, id, &Renumbering::to)->from, 0, max_view_ids - 1);
  } else {
    write_record(out, Record::arrival, gap);
  }
  write_arrival(out, Seen(now.view, now.looks)[id], motion, tick, delay);
  if (Beliefs* beliefs = beliefs_[id / block_ids].get()) beliefs->sent.set(id % block_ids, motion, tick);
  ledger_.add(Record::arrival, id, motion, tick);
}

// Fills one datagram, and returns how many records it took.
[[gnu::flatten]] FOGLINE_WIDE std::size_t Replicator::write_records(const Sighted& now,
                                                                    std::span<const ViewId> due,
                                                                    BitWriter& writer) {
  // Copies, which stay in registers: as far as the compiler knows, writing bytes could change any member.
  BitWriter out = writer;
  const MotionCodec codec = codec_;
  const Seen<Motion> motions(now.view, now.motions);
  Slot* const slots = slots_.data();
  const std::unique_ptr<Beliefs>* const beliefs = beliefs_.data();
  const auto tick = static_cast<std::uint32_t>(now.tick);
  const std::size_t limit_bytes = datagram_bytes_ - max_record_bytes;
  const bool repeats = is_lossy();
  // From where rounding takes up no more than two fifths of the tolerance.
  const float rounded_from_m =
      2.5f * MotionCodec::coarse_error_steps / Motion::steps_per_m * pixels_per_radian / now.pixel_tolerance;
  const float rounded_from2 = rounded_from_m * rounded_from_m;

  ViewId next_id = 0;
  bool any_rounded = false;
  for (const ViewId& due_id : due) {
    if (out.whole_bytes() > limit_bytes) {
      due = due.first(&due_id - due.data());
      break;
    }
    const ViewId id = due_id;
    const ViewId gap = id - std::exchange(next_id, id + 1);
    Slot& slot = slots[id];
    if (slot.state != State::known) [[unlikely]] {
      write_arrival_of(now, id, gap, out);
      continue;
    }
    const Motion& motion = motions[id];
    if (slot.owed > 0) {
      --slot.owed;
    } else if (repeats) {
      slot.owed = 1;
      owing_.add(id);
    }
    slot.tick = tick;
    Beliefs& believed = *beliefs[id / block_ids];
    const Motion& baseline = believed.baselines[id % block_ids];
    write_record(out, Record::update, gap);
    if (codec.may_round(tick, baseline) && distance2(motion, now.eye) > rounded_from2) [[unlikely]] {
      codec.write_rounded(out, ledger_.add(Record::update, id, motion, tick).motion, tick, baseline);
      any_rounded = true;
      continue;
    }
    believed.sent.set(id % block_ids, motion, tick);
    ledger_.add(Record::update, id, motion, tick);
    codec.write(out, motion, tick, baseline);
  }
  writer = out;
  // Not in the loop, where reading a whole motion would wait for its fields to be stored.
  for (const Ledger::Entry& entry : ledger_.entries().last(any_rounded ? due.size() : 0)) {
    if (entry.record() == Record::update)
      beliefs[entry.id() / block_ids]->sent.set(entry.id() % block_ids, entry.motion);
  }
  return due.size();
}

std::size_t Replicator::write_datagram(const Sighted& now, std::size_t part, Contents& contents,
                                       const Send& outbox) {
  const std::int64_t sequence = settled_ + unsettled() + 1;
  SnapshotHeader header{.sequence = static_cast<std::uint16_t>(sequence),
                        .tick = static_cast<std::uint16_t>(now.tick),
                        .settled_lag = static_cast<std::uint16_t>(unsettled() + 1),
                        .config_current = contents.pieces.empty()};
  if (part < contents.pieces.size()) header.config = std::move(contents.pieces[part]);
  std::array<std::uint8_t, max_datagram_bytes + BitWriter::slack_bytes> buffer;
  BitWriter out(buffer);
  write(out, header);
  own_.write(out, sequence, now.tick, part == 0 ? now.own : std::nullopt);

  const std::size_t room_bytes = datagram_bytes_ - std::min(out.size() + max_record_bytes, datagram_bytes_);
  const auto departures = contents.departures.first(runs_that_fit(contents.departures, room_bytes).runs);
  contents.departures = contents.departures.subspan(departures.size());
  write_departures(out, departures);
  for (const IdRun run : departures) {
    for (ViewId id = run.first; id < run.end(); ++id) --slots_[id].owed;
    sent_runs_.push_back(run);
  }

  ledger_.open(sequence);
  sent_.push_back({now.tick, static_cast<std::uint16_t>(departures.size()), static_cast<std::uint8_t>(part),
                   header.config ? header.config->count : std::uint8_t{0}});
  contents.records = contents.records.subspan(write_records(now, contents.records, out));
  write_end(out,
            contents.departures.empty() && contents.records.empty() && part + 1 >= contents.pieces.size());

  outbox(Channel::state, out.bytes());
  meter_.charge(out.size());
  return out.size();
}

}  // namespace fogline
