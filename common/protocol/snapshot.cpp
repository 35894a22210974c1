#include "common/protocol/snapshot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fogline {
namespace {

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

// `least` is the lowest id that the run could start at.
[[gnu::always_inline]] inline std::array<Code, 2> run_codes(IdRun run, ViewId& least) {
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

void write_departures(BitWriter& writer, std::span<const IdRun> runs) {
  BitWriter out = writer;  // which stays in registers
  out.put(golomb(runs.size(), 0));
  ViewId least = 0;
  for (const IdRun run : runs) {
    const auto [gap, length] = run_codes(run, least);
    out.put(gap);
    out.put(length);
  }
  writer = out;
}

void read_departures(BitReader& in, std::vector<IdRun>& runs) {
  runs.clear();
  for (std::uint32_t left = in.get_golomb(0); left > 0 && in.ok(); --left) {
    const IdRun run{(runs.empty() ? 0 : runs.back().end() + 1) + in.get_golomb(0), in.get_golomb(0) + 1};
    if (run.end() > max_view_ids) in.refuse();
    if (in.ok()) runs.push_back(run);
  }
}

}  // namespace fogline
