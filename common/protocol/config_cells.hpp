// A plan of configstrings as a row of 32-bit cells, one for each number, so that a change costs bytes only
// for the numbers that it changed. The server keeps a copy of each client's row.
#pragma once

#include <array>
#include <bitset>

#include "common/protocol/bits.hpp"
#include "common/protocol/config_plan.hpp"

namespace fogline {

// The row is a header and two blocks, each with room for a fog. A fade runs from one block to the other, in
// either direction, so the fog that a client already has can become the start of a fade without being sent.
class ConfigCells {
 public:
  static constexpr std::size_t header_cells = 27;
  static constexpr std::size_t fog_cells = 20 + 5 * max_fog_banks;
  static constexpr std::size_t map_cell = header_cells + 2 * fog_cells;  // stands for the map's strings
  static constexpr std::size_t count = map_cell + 1;
  static constexpr std::size_t max_map_string_bytes = 1000;
  static constexpr std::size_t max_bytes = 6 * count + 3 * (max_map_string_bytes + 2);
  using Changes = std::bitset<count>;

  // Cells that the plan has no use for stay as they are, so fog that is switched off and on is not sent
  // again.
  Changes assign(const ConfigPlan& plan);
  // The reader must hold all the other cells.
  void write(BitWriter& out, const Changes& changes) const;
  // Returns whether anything changed.
  bool read(BitReader& in);
  Result<ConfigPlan> plan() const;

 private:
  using Row = std::array<std::uint32_t, map_cell>;

  Row row_{};
  decltype(ConfigPlan::map) map_;
};

}  // namespace fogline
