// A chunk: a few seconds of moments, each coded against the one before. The first is coded against an empty
// world, so playing can start at any chunk.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/recording/layouts.hpp"
#include "common/recording/table.hpp"

namespace fogline {

// What both ends remember of the moment before, and the streams that they go by.
template <template <std::size_t> typename Table, typename Stream>
struct ChunkState {
  using BankRows = std::vector<TableRow<layout::bank_columns>>;
  struct WeatherRows {
    TableRow<layout::weather_columns> row;
    BankRows banks;
    BankRows clouds;
  };

  explicit ChunkState(const RecordingHeading& heading)
      : pilot_rule{true, 8 * heading.stride, heading.tick_rate},
        entity_rule{false, 30 * heading.stride, heading.tick_rate} {}

  // In the order that they are stored.
  void for_each_stream(auto visit) {
    visit(facts);
    for (const std::span<Stream> table :
         {std::span<Stream>(weathers.streams), std::span<Stream>(banks.streams),
          std::span<Stream>(pilots.streams), std::span<Stream>(entities.streams)})
      std::ranges::for_each(table, visit);
  }

  // A shot starts where its shooter is.
  void start_entity(std::size_t slot, int owner) {
    entity_rows[slot] = {};
    if (owner == nobody || std::cmp_greater_equal(owner, pilot_rows.size())) return;
    for (std::size_t cell = 3; cell < 6; ++cell)
      entity_rows[slot].cells[cell] = pilot_rows[owner].cells[cell] / 32;
  }

  Prediction pilot_rule;
  Prediction entity_rule;
  Stream facts{};  // all that is not in a table
  Table<layout::weather_columns> weathers{};
  Table<layout::bank_columns> banks{};
  Table<layout::pilot_columns> pilots{};
  Table<layout::entity_columns> entities{};
  std::vector<WeatherRows> weather_rows;
  std::vector<TableRow<layout::pilot_columns>> pilot_rows;
  std::vector<TableRow<layout::entity_columns>> entity_rows;
  std::uint32_t last_serial = 0;
};

class ChunkEncoder {
 public:
  explicit ChunkEncoder(const RecordingHeading& heading) : state_(heading) {}

  void add(const Moment& moment);
  std::size_t size();  // so far, in bytes
  // The streams' sizes, and then the streams.
  std::vector<std::string> finish();

 private:
  void add_weathers(std::span<const RecordedWeather> weathers);
  void add_pilots(std::span<const RecordedPilot> pilots);
  void add_entities(const Moment& moment);

  ChunkState<TableWriter, StreamWriter> state_;
  std::shared_ptr<const MatchCard> match_;
  std::vector<RecordedPilot> pilots_;
  std::vector<std::uint32_t> serials_;
};

class ChunkDecoder {
 public:
  // `known_kinds` has today's kind for each of the heading's.
  ChunkDecoder(const RecordingHeading& heading, std::span<const Kind> known_kinds, std::string bytes);
  ChunkDecoder(const ChunkDecoder&) = delete;  // its streams point into its bytes
  ChunkDecoder& operator=(const ChunkDecoder&) = delete;

  // Moves the moment on to the next, which is at `tick`. Returns false if the bytes make no sense.
  bool next(Tick tick);
  Moment moment;

 private:
  void take_weathers();
  void take_pilots();
  void take_birth(std::size_t slot);
  void take_entities();

  std::string bytes_;
  std::vector<Kind> kinds_;
  ChunkState<TableReader, StreamReader> state_;
};

}  // namespace fogline
