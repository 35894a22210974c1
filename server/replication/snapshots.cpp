// The replicator's datagrams: choosing what a tick's snapshot holds, and writing it.
#include <algorithm>
#include <array>
#include <utility>

#include "common/protocol/arrival.hpp"
#include "server/replication/replicator.hpp"
#include "server/visibility/prefetch.hpp"

namespace fogline {
namespace {

using State = Slot::State;

constexpr float clean_loss = 0.001f;  // six seconds after a single loss
constexpr std::uint32_t sparing_ticks = Slot::first_copies - 1;
// Past this many unsettled datagrams a client gets one a tick, until it catches up or is dropped.
constexpr int congested_datagrams = 512;
// Even while configstrings overdraw the rate, what has gone must leave.
constexpr int least_departure_bytes = 16;

// An error goes on growing while its lost correction is reported, so a lossy link is corrected sooner.
float tolerance_at(float loss, float pixel_tolerance) {
  constexpr float tightening_per_loss = 3;
  constexpr float most_tightening = 0.12f;
  return pixel_tolerance * (1 - std::min(tightening_per_loss * loss, most_tightening));
}

}  // namespace

std::size_t Replicator::send(const Sighted& now, Scratch& scratch, const Send& outbox) {
  for (const ViewId id : now.view.arrived()) {
    prefetch_line(Seen(now.view, now.looks)[id]);
    prefetch_line(Seen(now.view, now.motions)[id]);
  }
  settle(now.view);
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
  fit_departures(scratch.departures, budget_bytes, contents);
  budget_bytes -= static_cast<int>(contents.departure_bytes);
  contents.records =
      rationer_.choose({tick, slots_, now.eye, {now.view, now.motions}, {now.view, now.looks}, due.arrivals},
                       due.records, budget_bytes, scratch.tickets);
  rationed_ = contents.records.size() < due.records.size();
  encode_updates(now, contents.records, scratch);
  contents.batches = scratch.batches.data();
  return contents;
}

// Three snapshots lost in a row cannot take both the first copy and the last. So in a crowd, on a link that
// has been losing nothing, a shot's second copy waits for three ticks. On a quick link it is never needed, so
// the copy falls due only if its datagram is still unsettled.
bool Replicator::is_spared(const Slot& slot) const {
  return sparing_ & (slot.importance == Slot::Importance::fleeting) & (slot.owed == Slot::first_copies - 1);
}

void Replicator::end_sparing(Tick tick) {
  const IdRun* runs = sent_runs_.data();
  for (std::size_t i = 0; i < sent_.size(); runs += sent_[i++].runs) {
    Sent& sent = sent_[i];
    if (!sent.spared || (sparing_ && tick - sent.tick < sparing_ticks)) continue;
    sent.spared = false;
    for (const Ledger::Entry& entry : ledger_.entries_of(i)) make_due(entry.id);
    for (const IdRun run : std::span(runs, sent.runs)) {
      for (const ViewId id : ids_left_of(run)) make_due(id);
    }
  }
}

// In order, the ids that need a record: those that have drifted, and those that are owed a copy. Departures
// go to the scratch, as runs.
[[gnu::flatten]] FOGLINE_WIDE Replicator::Due Replicator::find_due(const Sighted& now, Scratch& scratch) {
  const auto tick = static_cast<std::uint32_t>(now.tick);
  scratch.due.resize(std::max(scratch.due.size(), slots_.size() + IdSet::overrun));
  sparing_ = now.view.is_crowded() && loss_ < clean_loss;
  end_sparing(now.tick);
  scratch.records = due_records_;
  drift_.find(beliefs_, now.view, {now.view, now.motions},
              {codec_, tick, now.eye, tolerance_at(loss_, now.pixel_tolerance), rationed_}, scratch.drift,
              scratch.records, now.ahead);

  ViewId* const ids = scratch.due.data();
  scratch.departures.clear();
  for (const ViewId id : due_departures_.list(ids)) {
    if (id < next_departure_) continue;
    if (scratch.departures.empty() || scratch.departures.back().end() != id)
      scratch.departures.push_back({id, 0});
    ++scratch.departures.back().count;
  }

  return {scratch.records.list(ids), static_cast<std::ptrdiff_t>(due_records_.size())};
}

// Departures take all the room that they need, and need little: a whole view's are at most a bit and a half
// an id. When even that is too much, the next snapshot carries on from where this stops.
void Replicator::fit_departures(std::span<const IdRun> runs, int budget_bytes, Contents& contents) {
  const RunsThatFit fit = runs_that_fit(runs, std::max(budget_bytes, least_departure_bytes));
  next_departure_ = fit.runs < runs.size() ? runs[fit.runs].first : 0;
  contents.departures = runs.first(fit.runs);
  contents.departure_bytes = fit.bytes;
}

[[gnu::always_inline]] inline void Replicator::write_arrival_of(const Sighted& now, ViewId id, ViewId gap,
                                                                BitWriter& out) {
  const auto tick = static_cast<std::uint32_t>(now.tick);
  Slot& slot = slots_[id];
  slot.state = State::arriving;
  slot.owed = std::max(slot.owed - 1, 0);
  const std::uint8_t delay = std::min<std::uint32_t>(slot.delay + slot.ticks_before(tick), max_arrival_delay);
  slot.delay = delay;
  slot.tick = static_cast<std::uint16_t>(tick);
  due_records_.remove(id, (slot.owed == 0) | is_spared(slot));
  const Seen motions(now.view, now.motions);
  const Motion& motion = motions[id];
  if (slot.renumbered) [[unlikely]] {
    write_record(out, Record::renumbering, gap);
    out.field(std::ranges::find(renumberings_, id, &Renumbering::to)->from, 0, max_view_ids - 1);
  } else {
    write_record(out, Record::arrival, gap);
  }
  write_arrival(out, Seen(now.view, now.looks)[id], motion, tick, delay);
  const Ledger::Entry& entry = ledger_.add(id, motion, tick);
  if (beliefs_.has(id / block_ids)) beliefs_.set_sent(id, entry.motion);
}

void Replicator::encode_updates(const Sighted& now, std::span<const ViewId> records, Scratch& scratch) {
  constexpr std::size_t lanes = UpdateBatch::lanes;
  scratch.sources.resize(std::max(scratch.sources.size(), records.size() + lanes));
  UpdateBatch::Source* const sources = scratch.sources.data();
  const Seen<Motion> motions(now.view, now.motions);
  scratch.updated.resize(scratch.sources.size());
  ViewId* const ids = scratch.updated.data();
  std::size_t count = 0;
  for (const ViewId id : records) {
    ids[count] = id;
    count += slots_[id].state == State::known ? 1 : 0;
  }
  beliefs_.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    sources[i] = {&motions[ids[i]], &beliefs_.hold_baseline(ids[i], slots_[ids[i]])};
  std::fill_n(sources + count, lanes, sources[0]);

  // From where rounding takes up no more than two fifths of the tolerance.
  const float rounded_from_m =
      2.5f * UpdateBatch::coarse_error_steps / Motion::steps_per_m * pixels_per_radian / now.pixel_tolerance;
  scratch.batches.resize(std::max(scratch.batches.size(), count / lanes + 1));
  for (std::size_t first = 0; first < count; first += lanes) {
    now.ahead.step();
    scratch.batches[first / lanes].encode(sources + first, codec_, static_cast<std::uint32_t>(now.tick),
                                          {now.eye, rounded_from_m});
  }
}

// Fills one datagram, and takes what it wrote from the contents.
[[gnu::flatten]] FOGLINE_WIDE void Replicator::write_records(const Sighted& now, Contents& contents,
                                                             BitWriter& writer) {
  // Copies, which stay in registers: as far as the compiler knows, writing bytes could change any member.
  BitWriter out = writer;
  const auto tick = static_cast<std::uint32_t>(now.tick);
  const std::size_t limit_bytes = datagram_bytes_ - max_record_bytes;
  const bool repeats = is_lossy();

  ViewId next_id = 0;
  auto next = contents.records.begin();
  for (const auto end = contents.records.end(); next != end && out.size() <= limit_bytes; ++next) {
    const ViewId id = *next;
    if ((contents.records.end() - next) % 2 == 0) now.ahead.step();
    const ViewId gap = id - std::exchange(next_id, id + 1);
    Slot& slot = slots_[id];
    if (slot.state != State::known) {
      write_arrival_of(now, id, gap, out);
      continue;
    }
    if (slot.owed > 0 || repeats) [[unlikely]] {
      slot.owed = slot.owed > 0 ? slot.owed - 1 : 1;
      due_records_.remove(id);
      make_due(id);
    }
    slot.tick = static_cast<std::uint16_t>(tick);
    const UpdateBatch& batch = contents.batches[contents.next_update / UpdateBatch::lanes];
    const std::size_t lane = contents.next_update++ % UpdateBatch::lanes;
    beliefs_.set_sent(id, batch.received(lane));
    ledger_.add(id, batch.received(lane), tick);
    write_record(out, Record::update, gap);
    batch.write(out, lane);
  }
  contents.records = {next, contents.records.end()};
  writer = out;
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
  const bool all_fit = part == 0 && contents.departure_bytes <= room_bytes;
  const auto departures =
      all_fit ? contents.departures
              : contents.departures.first(runs_that_fit(contents.departures, room_bytes).runs);
  contents.departures = contents.departures.subspan(departures.size());
  write_departures(out, departures);
  for (const IdRun run : departures) {
    for (ViewId id = run.first; id < run.end(); ++id) {
      --slots_[id].owed;
      due_departures_.remove(id, (slots_[id].owed == 0) | is_spared(slots_[id]));
    }
    sent_runs_.push_back(run);
  }

  ledger_.open(sequence);
  sent_.push_back({now.tick, static_cast<std::uint16_t>(departures.size()), static_cast<std::uint8_t>(part),
                   header.config ? header.config->count : std::uint8_t{0}, sparing_});
  write_records(now, contents, out);
  write_end(out,
            contents.departures.empty() && contents.records.empty() && part + 1 >= contents.pieces.size());

  outbox(Channel::state, out.bytes());
  meter_.charge(out.size());
  return out.size();
}

}  // namespace fogline
