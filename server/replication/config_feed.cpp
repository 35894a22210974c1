#include "server/replication/config_feed.hpp"

namespace fogline {

static_assert(ConfigCells::max_bytes <= max_config_pieces * max_config_piece_bytes);

std::vector<ConfigPiece> ConfigFeed::pieces(Tick tick, const std::shared_ptr<const ConfigPlan>& plan) {
  if (plan != plan_) {
    plan_ = plan;
    if (const auto changed = cells_->assign(*plan); changed.any()) unacknowledged_.push_back({tick, changed});
  }
  if (unacknowledged_.empty()) return {};

  ConfigCells::Changes changed;
  for (const Change& change : unacknowledged_) changed |= change.cells;
  std::array<std::uint8_t, ConfigCells::max_bytes + BitWriter::slack_bytes> buffer;
  BitWriter out(buffer);
  cells_->write(out, changed);

  std::vector<ConfigPiece> parts((out.size() + max_config_piece_bytes - 1) / max_config_piece_bytes);
  Bytes left = out.bytes();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Bytes part = left.first(std::min(left.size(), max_config_piece_bytes));
    parts[i] = {
        static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(parts.size()), {part.begin(), part.end()}};
    left = left.subspan(part.size());
  }
  return parts;
}

void ConfigFeed::settle(Tick tick, int index, int count, bool received) {
  pieces_received_ = (index == 0 ? 0 : pieces_received_) + (received ? 1 : 0);
  if (pieces_received_ == count)
    std::erase_if(unacknowledged_, [&](const Change& change) { return change.tick <= tick; });
}

}  // namespace fogline
