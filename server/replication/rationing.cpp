#include "server/replication/rationing.hpp"

#include <algorithm>
#include <bit>

namespace fogline {
namespace {

constexpr std::array sixths_by_lane{3, 2, 1};

constexpr int fresh_update_bytes = 6;
constexpr int usual_update_bytes = 8;
constexpr int stale_update_bytes = 12;
constexpr std::uint32_t stale_after_ticks = 8;

// A rank is a logarithm, in quarter octaves, and the lowest goes first.
constexpr int rank_count = 160;
constexpr int rank_of_one = 64;  // a metre away, after a tick's wait; longer waits rank below it
constexpr int ranks_per_doubled_distance = 6;
constexpr int pilot_bonus = 6 * ranks_per_doubled_distance;     // a pilot arrives as if 64 times nearer
constexpr int repeat_penalty = 2 * ranks_per_doubled_distance;  // a spare copy, as if at four times
constexpr float level_from_m = 4000;  // all that is further takes equal turns, which bounds the longest wait

// Read off the float's own bits, with straight lines between the powers of two.
int log2_in_16ths(float x) {
  constexpr int mantissa_bits = 23;
  constexpr int exponent_bias = 127;
  return (std::bit_cast<std::int32_t>(x) >> (mantissa_bits - 4)) - exponent_bias * 16;
}

int rank_of(float distance2, std::uint32_t waited_ticks, int ranks_per_doubled_wait) {
  const int distance = log2_in_16ths(std::clamp(distance2, 1.0f, level_from_m * level_from_m)) / 2;
  const int wait = log2_in_16ths(static_cast<float>(std::max(waited_ticks, 1U)));
  return rank_of_one + (ranks_per_doubled_distance * distance - ranks_per_doubled_wait * wait) / 16;
}

}  // namespace

// An update goes by distance^1.5 / wait, so near craft stay accurate and far ones get their turn. For an
// arrival waiting counts half as much, or a long queue of far drones would hold up a craft that appears close
// by.
[[gnu::always_inline]] inline Rationer::Ticket Rationer::ticket_for(const Queue& queue, ViewId id) {
  const Slot& slot = queue.slots[id];
  const std::uint32_t waited = slot.ticks_before(queue.tick);
  const bool known = slot.state == Slot::State::known;
  const vec3 apart = queue.motions[id].position_m() - queue.eye;
  int rank = rank_of(dot(apart, apart), waited, known ? 4 : 2);
  int bytes = waited < stale_after_ticks ? fresh_update_bytes : stale_update_bytes;
  if (!known) {
    const bool pilot = slot.importance == Slot::Importance::pilot;
    rank += (slot.owed < Slot::first_copies ? repeat_penalty : 0) - (pilot ? pilot_bonus : 0);
    bytes = arrival_bytes + (pilot ? static_cast<int>(queue.looks[id].name.size()) : 0);
  }
  const Lane arriving = slot.importance == Slot::Importance::fleeting ? fleeting : arrivals;
  return {known ? updates : arriving, static_cast<std::uint8_t>(std::clamp(rank, 0, rank_count - 1)),
          static_cast<std::uint8_t>(bytes)};
}

Rationer::ByLane Rationer::share_out(const ByLane& wanted_bytes, int budget_bytes) {
  ByLane given{};
  int spare_bytes = budget_bytes;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    given[lane] = std::min(wanted_bytes[lane], budget_bytes * sixths_by_lane[lane] / 6);
    spare_bytes -= given[lane];
  }
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const int more = std::min(wanted_bytes[lane] - given[lane], spare_bytes);
    given[lane] += more;
    spare_bytes -= more;
  }
  return given;
}

// A counting sort's first half finds the last rank that each lane can afford, so the ids stay in order.
std::span<ViewId> Rationer::choose(const Queue& queue, std::span<ViewId> due, int budget_bytes,
                                   std::vector<Ticket>& scratch) {
  if (queue.arrivals * arrival_bytes + (std::ssize(due) - queue.arrivals) * usual_update_bytes <=
      budget_bytes) {
    debts_ = {};
    return due;
  }
  scratch.resize(std::max(scratch.size(), due.size()));
  std::array<std::array<int, rank_count>, lane_count> bytes_by_rank{};
  ByLane wanted_bytes = debts_;
  for (std::size_t i = 0; i < due.size(); ++i) {
    const Ticket ticket = scratch[i] = ticket_for(queue, due[i]);
    bytes_by_rank[ticket.lane][ticket.rank] += ticket.bytes;
    wanted_bytes[ticket.lane] += ticket.bytes;
  }

  ByLane left_bytes = share_out(wanted_bytes, std::max(budget_bytes, 0));
  ByLane last_rank{};
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    int& left = left_bytes[lane] -= debts_[lane];
    for (int& rank = last_rank[lane]; rank < rank_count && bytes_by_rank[lane][rank] < left; ++rank)
      left -= bytes_by_rank[lane][rank];
  }

  std::size_t kept = 0;
  for (std::size_t i = 0; i < due.size(); ++i) {
    const auto [lane, rank, bytes] = scratch[i];
    if (rank > last_rank[lane] || (rank == last_rank[lane] && left_bytes[lane] <= 0)) continue;
    if (rank == last_rank[lane]) left_bytes[lane] -= bytes;
    due[kept++] = due[i];
  }
  for (std::size_t lane = 0; lane < lane_count; ++lane) debts_[lane] = std::max(-left_bytes[lane], 0);
  return due.first(kept);
}

}  // namespace fogline
