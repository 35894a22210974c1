// The outside of a recording: a signature, a version, and then blocks, each compressed by itself.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/recording/moment.hpp"

namespace fogline {

inline constexpr std::string_view recording_extension = ".fogrec";
inline constexpr std::uint32_t recording_version = 1;

inline constexpr std::size_t preamble_bytes = 12;
std::string recording_preamble();
// The version, if the bytes begin as a recording does.
std::optional<std::uint32_t> version_in(std::string_view preamble);

//   heading  ( land  ( summary  chunk )+ )*  end
enum class BlockType : char { heading = 'H', land = 'L', summary = 'S', chunk = 'C', end = 'E' };

struct BlockHeader {
  static constexpr std::size_t bytes = 9;

  BlockType type;
  std::uint32_t size;  // of what follows

  // The size is stored twice, so that a damaged one does not pass for a file that was cut short.
  static std::optional<BlockHeader> parse(std::string_view bytes);
};

// The parts are joined, and each that is long enough gets codes of its own.
std::string make_block(BlockType type, std::span<const std::string> parts);
// Of what follows a header. It refuses before allocating if that would be more than the type can hold.
std::optional<std::string> unpack_block(BlockType type, std::string_view packed);
std::size_t max_unpacked_bytes(BlockType type);

// What a reader needs of a chunk to draw the timeline and to seek.
struct Summary {
  static constexpr int max_moments = 256;
  static constexpr std::size_t max_marks = 64;

  int first_moment = 0;
  int moments = 0;
  std::vector<Mark> marks{};
};

std::string encode(const RecordingHeading& heading);
std::string encode(const Land& land);
std::string encode(const Summary& summary);
std::optional<RecordingHeading> parse_heading(std::string_view bytes);
std::optional<Land> parse_land(std::string_view bytes);
std::optional<Summary> parse_summary(std::string_view bytes);

}  // namespace fogline
