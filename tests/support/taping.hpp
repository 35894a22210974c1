// Recordings in memory: of a simulated match, and taken apart into their blocks.
#pragma once

#include <memory>
#include <sstream>
#include <string>

#include "common/recording/recording.hpp"
#include "server/recorder/recorder.hpp"

namespace fogline {

// It records from the next tick on. Call `after_tick` after each.
class Taping {
 public:
  explicit Taping(Server& server) : recorder_(server, Date{}, std::make_unique<Sink>(bytes_)) {}

  void after_tick() { recorder_.after_tick(); }
  Recorder& recorder() { return recorder_; }
  const std::string& finish() {
    recorder_.stop();
    recorder_.outcome().get().value();
    return bytes_;
  }

 private:
  struct Sink : RecordingSink {
    explicit Sink(std::string& into) : bytes(into) {}
    Result<std::string> open(RecordingHeading& /*heading*/) override { return "tape"; }
    Result<> write(std::string_view more) override { return bytes += more, Result<>(); }

    std::string& bytes;
  };

  std::string bytes_;
  Recorder recorder_;
};

inline Result<Recording> open_bytes(std::string bytes) {
  return Recording::open(std::make_unique<std::istringstream>(std::move(bytes)), "tape");
}

// A short match of capture on two small maps, with a kill, a capture, chat, smoke, a ping and changing
// weather.
inline constexpr const char* first_recording = FOGLINE_SOURCE_DIR "/tests/data/recordings/version-1.fogrec";

struct UnpackedBlock {
  BlockType type;
  std::string bytes;
};

// Of a recording that is whole.
inline std::vector<UnpackedBlock> blocks_of(std::string_view file) {
  std::vector<UnpackedBlock> blocks;
  for (file.remove_prefix(preamble_bytes); !file.empty();) {
    const BlockHeader header = BlockHeader::parse(file).value();
    blocks.push_back(
        {header.type, unpack_block(header.type, file.substr(BlockHeader::bytes, header.size)).value()});
    file.remove_prefix(BlockHeader::bytes + header.size);
  }
  return blocks;
}

inline std::string file_of(std::span<const UnpackedBlock> blocks) {
  std::string file = recording_preamble();
  for (const UnpackedBlock& block : blocks) file += make_block(block.type, std::span(&block.bytes, 1));
  return file;
}

}  // namespace fogline
