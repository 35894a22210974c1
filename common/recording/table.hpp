// Rows of numbers that change a little from one moment to the next.
//
// Each cell is predicted from the row's past, and only what differs is stored: a mask of the cells that are
// off, and by how much each is. The masks and each column have a stream of their own, so that the compressor
// finds like beside like.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "common/recording/streams.hpp"

namespace fogline {

struct Prediction {
  bool sloped = true;  // a cell goes on changing as it last did. Otherwise it stays.
  // If `per` is set, cells 0 to 2 are a velocity, which moves the position in 3 to 5 by `times / per` of
  // itself.
  int times = 0;
  int per = 0;
};

template <std::size_t Columns>
struct TableRow {
  using Cells = std::array<std::int32_t, Columns>;

  Cells cells{};
  Cells slopes{};
  bool fresh = true;

  // Calls `settle(column, predicted)` for each cell in turn, which returns its value. Sums wrap at 32 bits.
  void advance(const Prediction& rule, auto settle) {
    for (std::size_t i = 0; i < Columns; ++i) {
      std::int64_t change = rule.sloped ? slopes[i] : 0;
      if (rule.per != 0 && i >= 3 && i < 6) change = std::int64_t{cells[i - 3]} * rule.times / rule.per;
      const std::int32_t value = settle(i, static_cast<std::int32_t>(cells[i] + change));
      slopes[i] = fresh ? 0 : static_cast<std::int32_t>(std::int64_t{value} - cells[i]);
      cells[i] = value;
    }
    fresh = false;
  }
};

// `layout(cursor)` names a row's fields, one for each column.
template <std::size_t Columns>
class TableWriter {
 public:
  void add(TableRow<Columns>& row, const Prediction& rule, auto layout) {
    Packer packer;
    layout(packer);
    std::uint64_t mask = 0;
    row.advance(rule, [&](std::size_t i, std::int32_t predicted) {
      if (const auto off = static_cast<std::int32_t>(std::int64_t{packer.cells[i]} - predicted); off != 0) {
        mask |= std::uint64_t{1} << i;
        streams[1 + i].integer(off);
      }
      return packer.cells[i];
    });
    streams[0].natural(mask);
  }
  // An empty slot takes a byte too, so that a reader's work is in proportion to the bytes.
  void skip() { streams[0].natural(0); }

  std::array<StreamWriter, 1 + Columns> streams;

 private:
  struct Packer : Fields<Packer> {
    void integer(std::int64_t value, std::int64_t least, std::int64_t most) {
      cells.at(next++) = static_cast<std::int32_t>(std::clamp(value, least, most));
    }

    TableRow<Columns>::Cells cells{};
    std::size_t next = 0;
  };
};

template <std::size_t Columns>
class TableReader {
 public:
  void take(TableRow<Columns>& row, const Prediction& rule, auto layout) {
    const std::uint64_t mask = streams[0].natural();
    if (mask >> Columns != 0) streams[0].refuse();
    row.advance(rule, [&](std::size_t i, std::int32_t predicted) {
      if ((mask >> i & 1) == 0) return predicted;
      return static_cast<std::int32_t>(static_cast<std::uint64_t>(streams[1 + i].integer()) + predicted);
    });
    Unpacker unpacker(row.cells, streams[0]);
    layout(unpacker);
  }
  void skip() {
    if (streams[0].natural() != 0) streams[0].refuse();
  }

  std::array<StreamReader, 1 + Columns> streams;

 private:
  class Unpacker : public Fields<Unpacker> {
   public:
    Unpacker(const TableRow<Columns>::Cells& cells, StreamReader& errors) : cells_(cells), errors_(errors) {}

    void integer(std::int64_t& value, std::int64_t least, std::int64_t most) {
      value = cells_.at(next_++);
      if (value < least || value > most) refuse(), value = least;
    }
    void refuse() { errors_.refuse(); }

   private:
    const TableRow<Columns>::Cells& cells_;
    StreamReader& errors_;
    std::size_t next_ = 0;
  };
};

}  // namespace fogline
