#include "common/protocol/snapshot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fogline {
namespace {

constexpr int max_age_ticks(const KindTraits& kind) {
  return static_cast<int>(kind.life_s * max_tick_rate) + 1;
}

template <typename Stream, typename Header>
void header_fields(Stream& stream, Header& header) {
  stream.field(header.sequence, 0, UINT16_MAX);
  stream.field(header.tick, 0, UINT16_MAX);
  bool far_behind = header.settled_lag > 16;
  stream.field(far_behind);
  stream.field(header.settled_lag, 1, far_behind ? max_unacknowledged : 16);
  stream.field(header.config_current);
  if (!header.config_current && stream.present(header.config)) {
    stream.field(header.config->count, 1, max_config_pieces);
    stream.field(header.config->index, 0, header.config->count - 1);
    stream.field(header.config->text, max_config_piece_bytes);
  }
}

template <typename Stream, typename L, typename M, typename Number>
void arrival_fields(Stream& stream, L& look, M& motion, Number& radius_steps, Number& age, Number& delay) {
  stream.field(look.kind, 0, kinds.size() - 1);
  const KindTraits& kind = traits(look.kind);
  bool delayed = delay != 0;
  stream.field(delayed);
  if (delayed) stream.field(delay, 1, max_arrival_delay);
  if (kind.dated()) stream.field(age, 0, max_age_ticks(kind));
  for (int axis = 0; axis < 3; ++axis) {
    stream.field(motion.position[axis], -Motion::max_position, Motion::max_position);
    if (kind.flown) {
      stream.field(motion.velocity[axis], -255, 255);
      stream.field(motion.angles[axis], -Motion::steps_per_turn / 2, Motion::steps_per_turn / 2 - 1);
    } else {
      stream.field(motion.velocity[axis], -Motion::max_velocity, Motion::max_velocity);
    }
  }
  if (kind.flown || kind.tagged) {
    bool named = !look.name.empty();
    stream.field(named);
    if (named) {
      stream.field(look.team, 0, 2);
      stream.field(look.livery, 0, livery_count - 1);
      stream.field(look.name, max_name_bytes);
    }
  }
  if (kind.radius_m == 0) {
    stream.field(radius_steps, 1, static_cast<int>(max_entity_radius_m * Motion::steps_per_m));
  }
  if (kind.painted) {
    for (int channel = 0; channel < 3; ++channel) stream.field(look.color[channel], 0, UINT8_MAX);
  }
}

// `least` is the lowest id that the run could start at.
std::array<Code, 2> run_codes(IdRun run, ViewId& least) {
  return {golomb(run.first - std::exchange(least, run.end() + 1), 0), golomb(run.count - 1, 0)};
}

}  // namespace

std::uint8_t OwnState::direction_of(std::optional<float> yaw_deg) {
  return yaw_deg ? 1 + std::lrint((*yaw_deg + 360) * directions / 360) % directions : 0;
}

std::optional<float> OwnState::struck_from_deg() const {
  return struck_from != 0 ? std::optional(static_cast<float>(struck_from - 1) * 360 / directions)
                          : std::nullopt;
}

void write(BitWriter& out, const SnapshotHeader& header) {
  header_fields(out, header);
}

void read(BitReader& in, SnapshotHeader& header) {
  header_fields(in, header);
}

RunsThatFit runs_that_fit(std::span<const IdRun> runs, std::size_t room_bytes) {
  std::size_t count = 0;
  std::size_t bits = 0;
  for (ViewId least = 0; count < runs.size(); ++count) {
    const auto [gap, length] = run_codes(runs[count], least);
    if (bits + gap.length + length.length > 8 * room_bytes) break;
    bits += gap.length + length.length;
  }
  return {count, (bits + 7) / 8};
}

void write_departures(BitWriter& out, std::span<const IdRun> runs) {
  out.put(golomb(runs.size(), 0));
  ViewId least = 0;
  for (const IdRun run : runs) {
    for (const Code code : run_codes(run, least)) out.put(code);
  }
}

void read_departures(BitReader& in, std::vector<IdRun>& runs) {
  runs.clear();
  for (std::uint32_t left = in.get_golomb(0); left > 0 && in.ok(); --left) {
    const IdRun run{(runs.empty() ? 0 : runs.back().end() + 1) + in.get_golomb(0), in.get_golomb(0) + 1};
    if (run.end() > max_view_ids) in.refuse();
    if (in.ok()) runs.push_back(run);
  }
}

[[gnu::flatten]] void write_arrival(BitWriter& out, const Look& look, const Motion& motion, int delay) {
  int radius_steps = static_cast<int>(look.radius_m * Motion::steps_per_m);
  auto age =
      static_cast<int>(std::min<std::uint32_t>(motion.tick - look.born, max_age_ticks(traits(look.kind))));
  BitWriter copy = out;  // which stays in registers
  arrival_fields(copy, look, motion, radius_steps, age, delay);
  out = copy;
}

void read_arrival(BitReader& in, Look& look, Motion& motion, int& delay) {
  int radius_steps = 0;
  int age = 0;
  delay = 0;
  arrival_fields(in, look, motion, radius_steps, age, delay);
  const KindTraits& kind = traits(look.kind);
  if (kind.dated()) look.born = motion.tick - age;
  look.radius_m = kind.radius_m > 0 ? kind.radius_m : static_cast<float>(radius_steps) / Motion::steps_per_m;
  if (!kind.painted) look.color = kind.color;
  if (kind.flown) look.color = look.name.empty() ? drone_color : craft_color(look.team, look.livery);
}

}  // namespace fogline
