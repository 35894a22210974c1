#include "common/recording/blocks.hpp"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <new>

#include "common/recording/layouts.hpp"

namespace fogline {
namespace {

// A transfer that takes the file for text spoils the last two.
constexpr std::string_view signature = "FOGREC\r\n";
constexpr int compression_level = 3;
constexpr std::size_t least_bytes_for_own_codes = 400;
constexpr std::int64_t last_date_s = 253'402'300'799;  // the end of the year 9999
constexpr int highest_step = 1500 * 16;

std::string word(std::uint32_t value) {
  std::string bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t value = 0;
  for (int i = 0; i < 4; ++i) value |= std::uint32_t{static_cast<std::uint8_t>(bytes[at + i])} << 8 * i;
  return value;
}

// On the plane through the three neighbours that come before it.
int predicted_height(std::span<const std::int16_t> heights, std::size_t i, std::size_t side) {
  const int west = i % side > 0 ? heights[i - 1] : 0;
  if (i < side) return west;
  return west + heights[i - side] - (i % side > 0 ? heights[i - side - 1] : 0);
}

void summary_fields(auto& io, auto& summary) {
  io.whole(summary.first_moment, 0, INT32_MAX - Summary::max_moments);
  io.whole(summary.moments, 1, Summary::max_moments);
  io.count(summary.marks, Summary::max_marks);
  for (auto& mark : summary.marks) layout::mark(io, mark);
}

}  // namespace

std::string recording_preamble() {
  return std::string(signature) + word(recording_version);
}

std::optional<std::uint32_t> version_in(std::string_view preamble) {
  if (preamble.size() < preamble_bytes || !preamble.starts_with(signature)) return std::nullopt;
  return word_at(preamble, signature.size());
}

std::optional<BlockHeader> BlockHeader::parse(std::string_view bytes) {
  if (word_at(bytes, 1) != ~word_at(bytes, 5)) return std::nullopt;
  const BlockHeader header{static_cast<BlockType>(bytes[0]), word_at(bytes, 1)};
  if (header.size > ZSTD_compressBound(max_unpacked_bytes(header.type))) return std::nullopt;
  return header;
}

std::size_t max_unpacked_bytes(BlockType type) {
  return type == BlockType::chunk || type == BlockType::land ? 32 << 20 : 16 << 10;
}

std::string make_block(BlockType type, std::span<const std::string> parts) {
  std::size_t total = 0;
  for (const std::string& part : parts) total += part.size();
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), total);

  std::string packed(ZSTD_compressBound(total) + 8 * parts.size(), '\0');
  ZSTD_outBuffer out{packed.data(), packed.size(), 0};
  const auto feed = [&](std::string_view part, ZSTD_EndDirective directive) {
    ZSTD_inBuffer in{part.data(), part.size(), 0};
    // With room for the worst case, one call does it all, and only a lack of memory can fail it.
    if (ZSTD_isError(ZSTD_compressStream2(context.get(), &out, &in, directive)) != 0) throw std::bad_alloc();
  };
  std::size_t waiting = 0;
  for (const std::string& part : parts) {
    const bool flush = (waiting += part.size()) >= least_bytes_for_own_codes;
    feed(part, flush ? ZSTD_e_flush : ZSTD_e_continue);
    if (flush) waiting = 0;
  }
  feed({}, ZSTD_e_end);
  packed.resize(out.pos);
  const auto size = static_cast<std::uint32_t>(out.pos);
  return static_cast<char>(type) + word(size) + word(~size) + packed;
}

std::optional<std::string> unpack_block(BlockType type, std::string_view packed) {
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());  // huge, if it is unknown
  if (size > max_unpacked_bytes(type)) return std::nullopt;
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size) return std::nullopt;
  return bytes;
}

std::string encode(const RecordingHeading& heading) {
  StreamWriter out;
  out.integer(heading.date.time_since_epoch().count(), 0, last_date_s);
  layout::heading(out, heading);
  return std::move(out.bytes);
}

std::optional<RecordingHeading> parse_heading(std::string_view bytes) {
  StreamReader in(bytes);
  std::int64_t date_s = 0;
  in.integer(date_s, 0, last_date_s);
  RecordingHeading heading{Date(std::chrono::seconds(date_s))};
  layout::heading(in, heading);
  return in.finished() ? std::optional(std::move(heading)) : std::nullopt;
}

std::string encode(const Land& land) {
  StreamWriter out;
  out.text(land.name, layout::title_bytes);
  out.text(map_text(land.map), layout::text_bytes);
  const std::size_t side = land.terrain->cells() + 1;
  const std::span heights = land.terrain->heights();
  out.integer(land.terrain->cells());
  for (std::size_t i = 0; i < heights.size(); ++i)
    out.integer(heights[i] - predicted_height(heights, i, side));
  return std::move(out.bytes);
}

std::optional<Land> parse_land(std::string_view bytes) {
  StreamReader in(bytes);
  std::string name;
  std::string text;
  unsigned cells = 0;
  in.text(name, layout::title_bytes);
  in.text(text, layout::text_bytes);
  in.whole(cells, 64, 2048);
  const std::size_t side = cells + 1;
  if (!in.ok() || !std::has_single_bit(cells) || side * side > bytes.size()) return std::nullopt;
  std::vector<std::int16_t> heights(side * side);
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const int predicted = predicted_height(heights, i, side);
    std::int64_t off = 0;
    in.integer(off, -highest_step - predicted, highest_step - predicted);
    heights[i] = static_cast<std::int16_t>(predicted + off);
  }
  if (!in.finished()) return std::nullopt;
  return Land{std::move(name), known_parts_of_map(text),
              std::make_shared<Terrain>(cells, std::move(heights))};
}

std::string encode(const Summary& summary) {
  StreamWriter out;
  summary_fields(out, summary);
  return std::move(out.bytes);
}

std::optional<Summary> parse_summary(std::string_view bytes) {
  StreamReader in(bytes);
  Summary summary;
  summary_fields(in, summary);
  const std::vector<Mark>& marks = summary.marks;
  if (!std::ranges::is_sorted(marks, {}, &Mark::moment) ||
      (!marks.empty() && marks.back().moment >= summary.moments))
    in.refuse();
  return in.finished() ? std::optional(std::move(summary)) : std::nullopt;
}

}  // namespace fogline
