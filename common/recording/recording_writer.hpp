// Turns moments into a recording's bytes. Whatever has been taken from it so far can be played.
#pragma once

#include <optional>
#include <string>

#include "common/recording/blocks.hpp"
#include "common/recording/chunk_codec.hpp"

namespace fogline {

// Ticks from one moment to the next. At other rates than 30 movement is harder to predict and so dearer to
// store, and 20 moments a second or a few less keep the file as small.
constexpr int recording_stride(int tick_rate) {
  return tick_rate == 30 ? 1 : (tick_rate + 19) / 20;
}

class RecordingWriter {
 public:
  static constexpr int chunk_s = 4;

  // It fills in the heading's stride and kinds.
  explicit RecordingWriter(RecordingHeading heading);

  // The marks are put at this moment.
  void add(const Moment& moment, std::span<const Mark> marks);
  // Ends the chunk early.
  void flush();
  void finish();
  std::string take_bytes() { return std::exchange(bytes_, {}); }

  double seconds() const { return (summary_.first_moment + summary_.moments) * heading_.moment_s(); }

 private:
  void add_block(BlockType type, std::string contents);

  RecordingHeading heading_;
  std::string bytes_;
  std::shared_ptr<const Land> land_;
  Summary summary_;
  std::optional<ChunkEncoder> chunk_;
};

}  // namespace fogline
