// The replicator's datagrams: choosing what a tick's snapshot holds, and writing it.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "server/replication/prefetch.hpp"
#include "server/replication/replicator.hpp"

namespace fogline {
namespace {

using State = Slot::State;

constexpr ViewId block_ids = Viewshed::block_ids;
constexpr float clean_loss = 0.001f;  // six seconds after a single loss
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

  std::span<ViewId> due = find_due(now, scratch);
  if (departing_ > 0) {
    due = take_departures(due, budget_bytes, scratch.departures);
    contents.departures = scratch.departures;
  } else {
    next_departure_ = 0;
  }
  std::ptrdiff_t owed = 0;
  for (const Viewshed::Block block : now.view.blocks())
    owed += std::popcount<unsigned>(block.attended & block.in_view);
  contents.records = rationer_.choose({tick, slots_, now.view, {now.view, now.looks}, owed}, due,
                                      budget_bytes, scratch.tickets);
  rationed_ = contents.records.size() < due.size();
  return contents;
}

// In order, the ids that need a record: those that have drifted, and those that are owed a copy.
std::span<ViewId> Replicator::find_due(const Sighted& now, Scratch& scratch) const {
  const auto tick = static_cast<std::uint32_t>(now.tick);
  Viewshed& view = now.view;
  if (scratch.due.size() < slots_.size()) {
    scratch.due.resize(slots_.size());
    scratch.drifted.resize(beliefs_.size());
  }
  find_drifted(beliefs_, view, {view, now.motions},
               {codec_, tick, tolerance_at(loss_, now.pixel_tolerance), rationed_}, scratch.drifted);

  // Three snapshots lost in a row cannot take both the first copy and the last. So in a crowd, on a link that
  // has been losing nothing, a shot gets only those two, and on a quick link the last is never needed.
  const bool sparing = view.is_crowded() && loss_ < clean_loss;
  const auto can_wait = [&](const Slot& slot) {
    return sparing && slot.importance == Slot::Importance::fleeting && slot.owed == Slot::first_copies - 1 &&
           tick - slot.tick < Slot::first_copies - 1U;
  };
  ViewId* due = scratch.due.data();
  for (std::size_t block = 0; block < view.blocks().size(); ++block) {
    unsigned ids = scratch.drifted[block];
    for_each_id(block, view.blocks()[block].attended & ~ids, [&](ViewId id) {
      if (slots_[id].owed == 0) {
        view.ignore(id);
      } else if (!can_wait(slots_[id])) {
        ids |= 1U << id % block_ids;
      }
    });
    if (ids == 0) continue;
    // Waiting for these is otherwise most of the time that an update takes.
    prefetch_all(std::span(slots_).subspan(block * block_ids, block_ids));
    if (scratch.drifted[block] != 0) prefetch_all(std::span(&beliefs_[block]->baselines, 1));
    for_each_id(block, ids, [&](ViewId id) { *due++ = id; });
  }
  return {scratch.due.data(), due};
}

// Returns the rest of `due`. Departures take all the room that they need, and need little: a whole view's are
// at most a bit and a half an id. When even that is too much, the next snapshot carries on from where this
// stops.
std::span<ViewId> Replicator::take_departures(std::span<ViewId> due, int& budget_bytes,
                                              std::vector<IdRun>& runs) {
  runs.clear();
  std::size_t kept = 0;
  for (const ViewId id : due) {
    if (slots_[id].state != State::departing) {
      due[kept++] = id;
    } else if (!runs.empty() && runs.back().end() == id) {
      ++runs.back().count;
    } else if (id >= next_departure_) {
      runs.push_back({id, 1});
    }
  }
  const RunsThatFit fit = runs_that_fit(runs, std::max(budget_bytes, least_departure_bytes));
  next_departure_ = fit.runs < runs.size() ? runs[fit.runs].first : 0;
  runs.resize(fit.runs);
  budget_bytes -= static_cast<int>(fit.bytes);
  return due.first(kept);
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

// Fills one datagram, and returns how many records it took.
std::size_t Replicator::write_records(const Sighted& now, std::span<const ViewId> due, BitWriter& writer) {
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
  for (const ViewId& due_id : due) {
    if (out.whole_bytes() > limit_bytes) {
      due = due.first(&due_id - due.data());
      break;
    }
    const ViewId id = due_id;
    const ViewId gap = id - std::exchange(next_id, id + 1);
    Slot& slot = slots[id];
    if (slot.state != State::known) [[unlikely]] {
      writer = out;
      write_arrival_of(now, id, gap, writer);
      out = writer;
      continue;
    }
    const Motion& motion = motions[id];
    if (slot.owed > 0) {
      --slot.owed;
    } else if (repeats) {
      slot.owed = 1;
      now.view.attend(id);
    }
    slot.tick = tick;
    Beliefs& believed = *beliefs[id / block_ids];
    const Motion& baseline = believed.baselines[id % block_ids];
    write_record(out, Record::update, gap);
    if (codec.may_round(tick, baseline) && now.view.sightings()[id].distance2 > rounded_from2) [[unlikely]] {
      writer = out;
      write_rounded_update(id, motion, tick, writer);
      out = writer;
      continue;
    }
    believed.sent.set(id % block_ids, motion, tick);
    ledger_.add(Record::update, id, motion, tick);
    codec.write(out, motion, tick, baseline);
  }
  writer = out;
  return due.size();
}

[[gnu::noinline]] void Replicator::write_rounded_update(ViewId id, Motion motion, std::uint32_t tick,
                                                        BitWriter& out) {
  Beliefs& believed = *beliefs_[id / block_ids];
  codec_.write_rounded(out, motion, tick, believed.baselines[id % block_ids]);
  believed.sent.set(id % block_ids, motion, tick);
  ledger_.add(Record::update, id, motion, tick);
}

void Replicator::write_arrival_of(const Sighted& now, ViewId id, ViewId gap, BitWriter& out) {
  const auto tick = static_cast<std::uint32_t>(now.tick);
  Slot& slot = slots_[id];
  slot.state = State::arriving;
  slot.owed = std::max(slot.owed - 1, 0);
  slot.delay = std::min<std::uint32_t>(slot.delay + (tick - slot.tick), max_arrival_delay);
  slot.tick = tick;
  Motion motion = Seen(now.view, now.motions)[id];
  motion.tick = tick;

  const auto renumbering =
      slot.may_move() ? std::ranges::find(renumberings_, id, &Renumbering::to) : renumberings_.end();
  write_record(out, renumbering == renumberings_.end() ? Record::arrival : Record::renumbering, gap);
  if (renumbering != renumberings_.end()) out.field(renumbering->from, 0, max_view_ids - 1);
  write_arrival(out, Seen(now.view, now.looks)[id], motion, slot.delay);
  if (Beliefs* beliefs = beliefs_[id / block_ids].get()) beliefs->sent.set(id % block_ids, motion);
  ledger_.add(Record::arrival, id, motion, tick);
}

}  // namespace fogline
