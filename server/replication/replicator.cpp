// Each id's way through the states in slot.hpp, as the gate and the client's receipts move it.
#include "server/replication/replicator.hpp"

#include <algorithm>

#include "server/visibility/prefetch.hpp"

namespace fogline {
namespace {

using State = Slot::State;

constexpr float heavy_loss = 0.12f;  // from here on, all is sent twice as often
constexpr float loss_memory_datagrams = 64;
constexpr float least_loss = 1e-6f;  // never quite 0, where floats turn slow

// A view's arrays are as long as its highest id, so after a crowd has gone the few that are left move down.
constexpr std::size_t spare_ids = 48;
constexpr std::size_t most_renumberings = 256;

Slot::Importance importance_of(const Look& look) {
  if (traits(look.kind).fleeting) return Slot::Importance::fleeting;
  // Smoke is why other things leave the view, so it must not come after their departures.
  return look.name.empty() && look.kind != Kind::smoke ? Slot::Importance::lasting : Slot::Importance::pilot;
}

}  // namespace

Replicator::Replicator(int tick_rate, std::size_t datagram_bytes, std::int64_t first_sequence)
    : tick_rate_(tick_rate),
      codec_(tick_rate),
      own_(tick_rate),
      meter_(tick_rate),
      settled_(first_sequence - 1),
      reported_(settled_) {
  set_datagram_bytes(datagram_bytes);
}

void Replicator::set_datagram_bytes(std::size_t bytes) {
  datagram_bytes_ = std::clamp(bytes, min_datagram_bytes, max_datagram_bytes);
}

void Replicator::acknowledge(const Receipts& receipts) {
  const std::int64_t first = unwrap(receipts.first_sequence, settled_);
  const std::int64_t last = first + receipts.count - 1;
  // One that leaves a gap, says nothing new or claims what was never sent is ignored.
  if (first > settled_ + 1 || last <= reported_ || last > settled_ + unsettled()) return;
  receipts_ = receipts;
  reported_ = last;
}

bool Replicator::stalled(Tick tick) const {
  if (sent_.empty()) return false;
  const Tick limit = silence_limit_s * tick_rate_;
  const Tick oldest_unreported = sent_.front().tick;
  return tick - oldest_unreported > limit || oldest_unreported - *reached_ > limit ||
         unsettled() + 2 * max_config_pieces >= max_unacknowledged;
}

bool Replicator::is_lossy() const {
  return loss_ > heavy_loss;
}

// More than one, since a resend that is lost too costs another round trip.
std::uint8_t Replicator::copies_after_loss() const {
  return is_lossy() ? 4 : 2;
}

void Replicator::prefetch_ids(const Viewshed& view, Tick tick, Prefetcher& ahead) const {
  beliefs_.prefetch_held(ahead);
  drift_.prefetch(beliefs_, view, static_cast<std::uint32_t>(tick), ahead);
  ahead.add_all(std::span(slots_));
  ahead.add_all(ledger_.entries());
  ahead.add_all(due_records_.words());
  ahead.add_all(due_departures_.words());
  ahead.add_all(std::span(sent_runs_));
  ahead.add_all(ledger_.datagrams());
  ahead.add_all(std::span(sent_));
  ahead.add_all(own_.unsettled());
}

[[gnu::flatten]] FOGLINE_WIDE void Replicator::settle(Viewshed& view) {
  const std::int64_t first_reported = reported_ - receipts_.count + 1;
  auto run = sent_runs_.begin();
  ledger_.settle_through(reported_, [&](std::int64_t sequence, std::span<const Ledger::Entry> entries) {
    const bool received = receipts_.received[sequence - first_reported];
    const Sent& sent = sent_[sequence - settled_ - 1];
    loss_ += ((received ? least_loss : 1) - loss_) / loss_memory_datagrams;
    if (received) reached_ = sent.tick;
    own_.settle_through(sequence, received);
    if (sent.pieces > 0) config_.settle(sent.tick, sent.piece, sent.pieces, received);
    for (const auto end = run + sent.runs; run != end; ++run)
      settle_departures(*run, sent.tick, received, view);
    for (const Ledger::Entry& entry : entries) settle_record(entry, received, view);
  });
  sent_runs_.erase(sent_runs_.begin(), run);
  sent_.erase(sent_.begin(), sent_.begin() + (reported_ - settled_));
  settled_ = reported_;
}

// Datagrams settle in the order sent, and an id is freed only by a later one than any with a record for it.
// So the slot still belongs to the entity that this record was about.
void Replicator::settle_record(const Ledger::Entry& entry, bool received, Viewshed& view) {
  Slot& slot = slots_[entry.id];
  const bool is_latest = slot.ticks_before(entry.motion.tick) == 0;  // an id has one record a tick at most
  const bool moves = beliefs_.has(entry.id / block_ids);
  if (received) {
    if (is_latest) {
      beliefs_.let_go(slot);
    } else if (moves && (slot.state == State::arriving || slot.state == State::known)) {
      beliefs_.hold_baseline(entry.id, slot) = entry.motion;
    }
    if (slot.state != State::arriving) return;
    slot.state = State::known;
    slot.owed = 0;
    due_records_.remove(entry.id);
    if (slot.renumbered) release(end_renumbering(entry.id), view);
    return;
  }
  if (slot.state == State::arriving) {
    if (is_latest) slot.owed = Slot::first_copies;
  } else if (slot.state == State::known && moves) {  // what is steady needs no more
    // A later update may be on its way, but if each in turn were lost, none would ever be resent.
    slot.owed = std::max<std::uint8_t>(slot.owed, is_latest ? copies_after_loss() : 1);
  }
  make_due(entry.id);
}

void Replicator::settle_departures(IdRun run, Tick sent_at, bool received, Viewshed& view) {
  for (const ViewId id : ids_left_of(run)) {
    Slot& slot = slots_[id];
    // A spare copy can outlive the id's release, and even its next entity.
    const auto ticks_after = static_cast<std::int16_t>(sent_at - slot.tick);
    if (slot.state != State::departing || ticks_after < 0) continue;
    if (received) {
      --departing_;
      release(id, view);
    } else {
      if (slot.owed == 0) slot.owed = copies_after_loss();
      make_due(id);
    }
  }
}

void Replicator::make_due(ViewId id) {
  if (slots_[id].owed > 0) (slots_[id].state == State::departing ? due_departures_ : due_records_).add(id);
}

void Replicator::release(ViewId id, Viewshed& view) {
  due_departures_.remove(id);
  slots_[id] = Slot{};
  view.release(id);
}

void Replicator::depart(ViewId id, Tick tick, Viewshed& view) {
  due_records_.remove(id);
  if (slots_[id].state == State::waiting) {
    release(id, view);  // the client never heard of it
    return;
  }
  Slot& slot = slots_[id];
  beliefs_.let_go(slot);
  slot.tick = static_cast<std::uint16_t>(tick);
  slot.owed = Slot::first_copies;
  slot.state = State::departing;
  due_departures_.add(id);
  ++departing_;
}

[[gnu::flatten]] FOGLINE_WIDE void Replicator::follow(const Sighted& now) {
  Viewshed& view = now.view;
  if (const std::size_t ids = view.sightings().size(); ids != slots_.size()) {
    slots_.reserve(view.id_capacity());
    slots_.resize(ids);
    beliefs_.resize(ids / block_ids);
    due_records_.resize(ids);
    due_departures_.resize(ids);
  }
  const Seen<Look> looks(view, now.looks);
  for (const ViewId id : view.departed()) {
    if (slots_[id].renumbered) depart(end_renumbering(id), now.tick, view);
    depart(id, now.tick, view);
  }
  for (const ViewId id : view.arrived()) begin_arrival(id, importance_of(looks[id]), now);
  if (--ticks_to_compact_ < 0) compact(now);
}

void Replicator::begin_arrival(ViewId id, Slot::Importance importance, const Sighted& now) {
  slots_[id] = Slot{static_cast<std::uint16_t>(now.tick), Slot::first_copies, State::waiting, importance};
  due_records_.add(id);
  beliefs_.set_pace(id / block_ids, now.view.blocks()[id / block_ids].pace);
}

// Returns the id that was replaced.
ViewId Replicator::end_renumbering(ViewId to) {
  slots_[to].renumbered = false;
  const auto found = std::ranges::find(renumberings_, to, &Renumbering::to);
  const ViewId from = found->from;
  renumberings_.erase(found);
  return from;
}

// Once a second, gives back the time and the memory that a larger view took.
[[gnu::noinline]] void Replicator::compact(const Sighted& now) {
  Viewshed& view = now.view;
  ticks_to_compact_ = tick_rate_;
  ledger_.shrink();
  beliefs_.shrink(view, slots_);
  if (slots_.capacity() > slots_.size() * 3 / 2 + spare_ids) {
    slots_.shrink_to_fit();
    sent_runs_.shrink_to_fit();
    view.shrink_to_fit();
  }

  const std::size_t enough_ids = (view.size() + departing_) * 5 / 4 + spare_ids;
  for (auto from = static_cast<ViewId>(slots_.size());
       from-- > enough_ids && renumberings_.size() < most_renumberings;) {
    Slot& slot = slots_[from];
    if (slot.state != State::known || !beliefs_.has(from / block_ids)) continue;  // what is steady soon ends
    const std::optional<ViewId> to = view.renumber(from, enough_ids);
    if (!to) break;
    renumberings_.push_back({from, *to});
    begin_arrival(*to, slot.importance, now);
    slots_[*to].renumbered = true;
    beliefs_.let_go(slot);
    slot = Slot{.state = State::replaced};
    due_records_.remove(from);
  }
}

}  // namespace fogline
