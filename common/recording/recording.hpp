// Reads a recording, which may be damaged, hostile or still being written. Opening it reads only the
// summaries, and it holds one chunk at a time, so its memory does not grow with the match.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/base/result.hpp"
#include "common/recording/blocks.hpp"

namespace fogline {

class ChunkDecoder;

class Recording {
 public:
  // `name` is for errors. It fails unless at least one moment is there.
  static Result<Recording> open(std::unique_ptr<std::istream> bytes, std::string name);
  static Result<Recording> open(const std::filesystem::path& path);
  // Reads nothing else.
  static Result<RecordingHeading> heading_of(const std::filesystem::path& path);

  Recording(Recording&& other) noexcept;
  Recording& operator=(Recording&& other) noexcept;
  ~Recording();

  const std::string& name() const { return name_; }
  const RecordingHeading& heading() const { return heading_; }
  int moments() const { return moments_; }
  const std::vector<Mark>& marks() const { return marks_; }  // in order
  // It has no end: its server was killed, ran out of disk, or is still writing it.
  bool is_cut_short() const { return cut_short_; }
  // An error if something other than an end or a cut follows the last moment.
  const Result<>& ending() const { return ending_; }

  // The moment holds until the next call. The one after the last that was asked for is the quickest.
  Result<const Moment*> moment(int index);
  // Reading from there up to this moment unpacks two chunks at most, and one land.
  int start_of_chunk_before(int index) const;

 private:
  struct Block {
    BlockHeader header;
    std::int64_t offset;  // of what follows the header
  };
  struct Chunk {
    int first_moment;
    Block block;
    Block land;
  };
  struct KeptLand {
    std::int64_t offset;
    std::shared_ptr<const Land> land;
  };

  Recording(std::unique_ptr<std::istream> bytes, std::string name);

  std::string read(std::int64_t offset, std::size_t size);
  std::optional<Block> next_block();
  std::optional<std::string> contents(const Block& block);
  Result<> read_heading();
  Result<> read_index();
  const Chunk& chunk_of(int index) const;
  Result<> load(const Chunk& chunk);
  tl::unexpected<std::string> damage_at(int moment) const;

  std::unique_ptr<std::istream> bytes_;
  std::string name_;
  std::int64_t size_ = 0;
  std::int64_t next_offset_ = preamble_bytes;
  RecordingHeading heading_;
  std::vector<Kind> kinds_;
  std::vector<Chunk> chunks_;
  std::vector<Mark> marks_;
  int moments_ = 0;
  bool cut_short_ = false;
  Result<> ending_;

  std::vector<KeptLand> lands_;  // the last few
  std::unique_ptr<ChunkDecoder> decoder_;
  const Chunk* decoding_ = nullptr;
  int decoded_ = 0;  // the moment that the decoder holds
};

// As 1:05, or 1:02:05.
std::string clock_text(double seconds);

}  // namespace fogline
