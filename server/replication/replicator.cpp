#include "server/replication/replicator.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace fogline {
namespace {

using State = Slot::State;

constexpr int header_bytes = 34;     // with the client's own craft
constexpr int transport_bytes = 38;  // IP, UDP and ENet, which count against the rate too
constexpr int arrival_bytes = 18;
constexpr int least_useful_bytes = header_bytes + transport_bytes + 3 * arrival_bytes;
// Past this many unsettled datagrams a client gets one a tick, until it catches up or is dropped.
constexpr int congested_datagrams = 512;

constexpr float heavy_loss = 0.12f;  // from here on, every update is sent twice

constexpr int rank_count = 144;
constexpr float departure_rank_m = 200;  // a departure is as urgent as an update at this distance
constexpr float level_from_m = 4000;  // all that is further takes equal turns, which bounds the longest wait

// Arrivals may take most of the rate, but never all: what is near must stay accurate meanwhile.
constexpr int arrivals_share(int bytes) {
  return bytes * 2 / 3;
}

// Lower goes first. It grows with distance^1.5 / wait, in quarter octaves read off the floats' own bits: near
// craft keep their accuracy, and everything far rises to the front in time.
int rank_of(float distance2, std::uint32_t waited_ticks) {
  const auto log2_in_16ths = [](float x) { return (std::bit_cast<std::int32_t>(x) >> 19) - 127 * 16; };
  const int rank = (3 * log2_in_16ths(std::clamp(distance2, 1.0f, level_from_m * level_from_m)) -
                    4 * log2_in_16ths(static_cast<float>(waited_ticks))) /
                   16;
  return std::clamp(rank + 52, 1, rank_count - 3);
}

}  // namespace

Replicator::Replicator(const Settings& settings, std::size_t datagram_bytes, std::int64_t first_sequence)
    : settings_(settings),
      codec_(settings.tick_rate),
      datagram_bytes_(std::clamp(datagram_bytes, min_datagram_bytes, max_datagram_bytes)),
      settled_(first_sequence - 1),
      reported_(settled_) {}

void Replicator::acknowledge(const Receipts& receipts) {
  const std::int64_t first = unwrap(receipts.first_sequence, settled_);
  const std::int64_t last = first + receipts.count - 1;
  // One that leaves a gap, says nothing new or claims what was never sent is ignored.
  if (first > settled_ + 1 || last <= reported_ || last > settled_ + unsettled()) return;
  receipts_ = receipts;
  reported_ = last;
}

bool Replicator::stalled(Tick tick) const {
  return !sent_.empty() && (tick - sent_.front().tick > silence_limit_s * settings_.tick_rate ||
                            unsettled() + 2 * max_config_pieces >= max_unacknowledged);
}

void Replicator::prefetch() const {
  prefetch_all(std::span(slots_));
  prefetch_all(ledger_.entries());
  prefetch_all(ledger_.datagrams());
  prefetch_all(std::span(sent_));
}

std::size_t Replicator::prepare(Viewshed& view) {
  const std::int64_t first_reported = reported_ - receipts_.count + 1;
  ledger_.settle_through(reported_, [&](std::int64_t sequence, std::span<const Ledger::Entry> entries) {
    const bool received = receipts_.received[sequence - first_reported];
    loss_ += ((received ? 1e-6f : 1.0f) - loss_) / 64;  // never quite 0, where floats turn slow
    const Sent& sent = sent_[sequence - settled_ - 1];
    if (sent.pieces > 0) config_.settle(sent.tick, sent.piece, sent.pieces, received);
    for (const Ledger::Entry& entry : entries) {
      if (received && entry.record() == Record::update) {
        baselines_[entry.id()] = entry.motion;
      } else {
        settle(entry, received, view);
      }
    }
  });
  sent_.erase(sent_.begin(), sent_.begin() + (reported_ - settled_));
  settled_ = reported_;

  credit_bytes_ =
      std::min(credit_bytes_ + tick_allowance(), std::max(tick_allowance(), 2 * least_useful_bytes));
  const int room = arrivals_share(std::max(tick_allowance() - least_useful_bytes, 0)) / arrival_bytes + 2;
  return std::max(room - owed_arrivals_, 0);
}

void Replicator::settle(const Ledger::Entry& entry, bool received, Viewshed& view) {
  Slot& slot = slots_[entry.id()];
  owed_arrivals_ -= static_cast<int>(slot.is_owed_arrival());
  // A departure's repeat can outlive the id's release and its next use.
  const bool is_motion = entry.record() != Record::departure;
  const bool current =
      is_motion || (slot.state == State::departing &&
                    static_cast<std::int32_t>(entry.motion.tick - baselines_[entry.id()].tick) >= 0);
  if (current && !received) {
    // More than once, since a resend that is lost too costs another round trip of growing error.
    if (entry.motion.tick == slot.sent.tick) slot.owed = loss_ > heavy_loss ? 4 : 2;
    // A later update is on its way, but if each in turn were lost, none would ever be resent.
    if (slot.state == State::known && slot.owed == 0) slot.owed = 1;
  } else if (current && !is_motion) {
    slot = {};
    view.release(entry.id());
  } else if (current) {
    baselines_[entry.id()] = entry.motion;
    if (slot.state == State::arriving) slot.state = State::known;
  }
  owed_arrivals_ += static_cast<int>(slot.is_owed_arrival());
}

void Replicator::follow(const Frame& frame) {
  if (const std::size_t ids = frame.view.sightings().size(); ids > slots_.size()) {
    slots_.resize(ids);
    baselines_.resize(ids);
  }
  const Motion now{.tick = static_cast<std::uint32_t>(frame.tick)};
  for (const ViewId id : frame.view.departed()) {
    owed_arrivals_ -= static_cast<int>(slots_[id].is_owed_arrival());
    slots_[id] = {now, State::departing, 1};
    baselines_[id] = now;
  }
  for (const ViewId id : frame.view.arrived()) {
    slots_[id] = {now, State::arriving, 1, static_cast<std::uint16_t>(frame.tick)};
  }
  owed_arrivals_ += static_cast<int>(frame.view.arrived().size());
}

// Keeps the most urgent records that the budget should hold. An error in the estimate is made up next tick.
std::span<ViewId> Replicator::ration(const Frame& frame, std::span<ViewId> due, int budget_bytes,
                                     Scratch& scratch) const {
  if (std::ssize(due) * arrival_bytes <= budget_bytes) return due;
  const auto tick = static_cast<std::uint32_t>(frame.tick);
  const auto bytes_of = [&](ViewId id) {
    const Slot& slot = slots_[id];
    if (slot.state == State::known) return tick - slot.sent.tick < 8 ? 6 : 12;
    return slot.state == State::departing ? 1 : arrival_bytes + static_cast<int>(frame.looks[id].name.size());
  };
  scratch.ranks.resize(std::max(scratch.ranks.size(), due.size()));
  std::array<int, rank_count> bytes_by_rank{};
  for (std::size_t i = 0; i < due.size(); ++i) {
    const Slot& slot = slots_[due[i]];
    int rank = rank_count - 1;  // a departure's repeat is only insurance, and goes last
    if (slot.is_owed_arrival()) {
      rank = bytes_by_rank[0] < arrivals_share(budget_bytes) ? 0 : rank_count - 2;
    } else if (slot.state != State::departing) {
      rank = rank_of(frame.view.sightings()[due[i]].distance2, tick - slot.sent.tick);
    } else if (slot.owed > 0) {
      rank = rank_of(departure_rank_m * departure_rank_m, 1);
    }
    scratch.ranks[i] = static_cast<std::uint8_t>(rank);
    bytes_by_rank[rank] += bytes_of(due[i]);
  }
  int last_rank = 0;
  for (; last_rank < rank_count && bytes_by_rank[last_rank] <= budget_bytes; ++last_rank) {
    budget_bytes -= bytes_by_rank[last_rank];
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < due.size(); ++i) {
    if (scratch.ranks[i] > last_rank || (scratch.ranks[i] == last_rank && budget_bytes <= 0)) continue;
    if (scratch.ranks[i] == last_rank) budget_bytes -= bytes_of(due[i]);
    due[kept++] = due[i];
  }
  return due.first(kept);
}

void Replicator::write_coming_or_going(const Frame& frame, ViewId id, ViewId gap, BitWriter& out) {
  const auto tick = static_cast<std::uint32_t>(frame.tick);
  Slot& slot = slots_[id];
  const Record record = slot.state == State::arriving ? Record::arrival : Record::departure;
  write_record(out, record, gap);
  if (record == Record::arrival) {
    owed_arrivals_ -= static_cast<int>(slot.is_owed_arrival());
    slot.sent = frame.motions[id];
    const int delay = std::min<int>(static_cast<std::uint16_t>(tick - slot.entered), max_arrival_delay);
    write_arrival(out, frame.looks[id], slot.sent, delay);
  }
  slot.owed = 0;
  slot.sent.tick = tick;
  ledger_.add(record, id, slot.sent, tick);
}

// Fills one datagram, and returns how many records it took.
std::size_t Replicator::write_records(const Frame& frame, std::span<const ViewId> due, BitWriter& writer) {
  // Copies, which stay in registers: as far as the compiler knows, writing bytes could change any member.
  BitWriter out = writer;
  const MotionCodec codec = codec_;
  const Seen<Motion> motions = frame.motions;
  Slot* const slots = slots_.data();
  const Motion* const baselines = baselines_.data();
  const auto tick = static_cast<std::uint32_t>(frame.tick);
  const std::size_t limit_bytes = datagram_bytes_ - max_record_bytes;
  const int repeats = loss_ > heavy_loss ? 1 : 0;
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
      write_coming_or_going(frame, id, gap, writer);
      out = writer;
      continue;
    }
    const Motion& motion = motions[id];
    slot.owed = slot.owed > 0 ? slot.owed - 1 : repeats;
    slot.sent = motion;
    slot.sent.tick = tick;
    ledger_.add(Record::update, id, motion, tick);
    write_record(out, Record::update, gap);
    codec.write(out, motion, tick, baselines[id]);
  }
  writer = out;
  return due.size();
}

std::size_t Replicator::send(const Frame& frame, Scratch& scratch, const Send& send) {
  follow(frame);
  std::vector<ConfigPiece> pieces = config_.pieces(frame.tick, frame.config);
  if (credit_bytes_ < least_useful_bytes) return 0;

  int budget_bytes = credit_bytes_ - header_bytes -
                     transport_bytes * (1 + credit_bytes_ / static_cast<int>(datagram_bytes_));
  for (const ConfigPiece& piece : pieces) budget_bytes -= static_cast<int>(piece.text.size());
  budget_bytes = std::max(budget_bytes, credit_bytes_ / 4);
  // An error goes on growing while its lost correction is reported, so a lossy link is corrected sooner.
  const float tolerance = settings_.pixel_tolerance * (1 - std::min(3 * loss_, 0.12f));
  if (scratch.due.size() < slots_.size()) scratch.due.resize(slots_.size());
  const std::span<ViewId> wanted =
      find_due(slots_, frame.view, frame.motions,
               {codec_, static_cast<std::uint32_t>(frame.tick), tolerance, rationed_}, scratch.due);
  std::span<ViewId> due = ration(frame, wanted, budget_bytes, scratch);
  rationed_ = due.size() < wanted.size();

  std::size_t total = 0;
  for (std::size_t part = 0;
       part == 0 || part < pieces.size() || (!due.empty() && unsettled() < congested_datagrams); ++part) {
    SnapshotHeader header{.sequence = static_cast<std::uint16_t>(settled_ + unsettled() + 1),
                          .tick = static_cast<std::uint16_t>(frame.tick),
                          .settled_lag = static_cast<std::uint16_t>(unsettled() + 1),
                          .config_current = pieces.empty(),
                          .own = part == 0 ? frame.own : std::nullopt};
    if (part < pieces.size()) header.config = std::move(pieces[part]);
    ledger_.open(settled_ + unsettled() + 1);
    sent_.push_back({frame.tick, static_cast<std::uint8_t>(part),
                     header.config ? header.config->count : std::uint8_t{0}});

    std::array<std::uint8_t, max_datagram_bytes + BitWriter::slack_bytes> buffer;
    BitWriter out(buffer);
    write(out, header);
    due = due.subspan(write_records(frame, due, out));
    write_end(out, due.empty() && part + 1 >= pieces.size());
    send(Channel::state, out.bytes());
    total += out.size();
    credit_bytes_ -= static_cast<int>(out.size()) + transport_bytes;
  }
  return total;
}

}  // namespace fogline
