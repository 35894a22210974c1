#include "server/replication/config_feed.hpp"

namespace fogline {

std::vector<ConfigPiece> ConfigFeed::pieces(Tick tick, const std::shared_ptr<const Configstrings>& strings) {
  if (strings != strings_) {
    for (std::size_t i = 0; i < configstring_count; ++i) {
      if (!strings_ || (*strings)[i] != (*strings_)[i]) changed_at_[i] = last_change_ = tick;
    }
    strings_ = strings;
  }
  if (last_change_ <= acknowledged_) return {};

  std::bitset<configstring_count> unacknowledged;
  for (std::size_t i = 0; i < configstring_count; ++i) unacknowledged[i] = changed_at_[i] > acknowledged_;
  const std::string text = pack_configstrings(*strings_, unacknowledged);
  std::vector<ConfigPiece> parts((text.size() + max_config_piece_bytes - 1) / max_config_piece_bytes);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(parts.size()),
                text.substr(i * max_config_piece_bytes, max_config_piece_bytes)};
  }
  return parts;
}

void ConfigFeed::settle(Tick tick, int index, int count, bool received) {
  pieces_received_ = (index == 0 ? 0 : pieces_received_) + (received ? 1 : 0);
  if (pieces_received_ == count) acknowledged_ = tick;
}

}  // namespace fogline
