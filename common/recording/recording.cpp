#include "common/recording/recording.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "common/recording/chunk_codec.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_chunks = 1 << 20;  // 48 days
constexpr std::size_t most_marks = 1 << 17;
constexpr std::size_t lands_kept = 3;

Result<std::unique_ptr<std::istream>> open_file(const std::filesystem::path& path) {
  std::error_code error;
  // A pipe cannot seek, and opening one would wait.
  const bool is_file = std::filesystem::is_regular_file(path, error);
  if (error) return fail("cannot read {}: {}", path.string(), error.message());
  if (!is_file) return fail("cannot read {}: it is not a file", path.string());
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file) return fail("cannot read {}: {}", path.string(), std::generic_category().message(errno));
  return file;
}

}  // namespace

Recording::Recording(std::unique_ptr<std::istream> bytes, std::string name)
    : bytes_(std::move(bytes)), name_(std::move(name)), size_(bytes_->seekg(0, std::ios::end).tellg()) {}
Recording::Recording(Recording&& other) noexcept = default;
Recording& Recording::operator=(Recording&& other) noexcept = default;
Recording::~Recording() = default;

Result<Recording> Recording::open(std::unique_ptr<std::istream> bytes, std::string name) {
  Recording recording(std::move(bytes), std::move(name));
  if (const auto read = recording.read_heading(); !read) return failure(read);
  recording.ending_ = recording.read_index();
  if (recording.moments_ > 0) return recording;
  if (!recording.ending_) return failure(recording.ending_);
  return fail("{} is empty: it ends before its first moment", recording.name_);
}

Result<Recording> Recording::open(const std::filesystem::path& path) {
  auto file = open_file(path);
  return file ? open(std::move(*file), path.string()) : failure(file);
}

Result<RecordingHeading> Recording::heading_of(const std::filesystem::path& path) {
  auto file = open_file(path);
  if (!file) return failure(file);
  Recording recording(std::move(*file), path.string());
  return recording.read_heading().map([&] { return recording.heading_; });
}

std::string Recording::read(std::int64_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  bytes_->clear();
  bytes_->seekg(offset).read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(bytes_->gcount());
  return bytes;
}

// Nothing if the header is damaged, or if the file ends first, which `cut_short_` then says.
std::optional<Recording::Block> Recording::next_block() {
  const std::string bytes = read(next_offset_, BlockHeader::bytes);
  const std::int64_t offset = next_offset_ + std::ssize(bytes);
  const auto header = bytes.size() == BlockHeader::bytes ? BlockHeader::parse(bytes) : std::nullopt;
  cut_short_ = header ? offset + header->size > size_ : bytes.size() < BlockHeader::bytes;
  if (!header || cut_short_) return std::nullopt;
  next_offset_ = offset + header->size;
  return Block{*header, offset};
}

std::optional<std::string> Recording::contents(const Block& block) {
  return unpack_block(block.header.type, read(block.offset, block.header.size));
}

tl::unexpected<std::string> Recording::damage_at(int moment) const {
  return fail("{} is damaged at {}", name_, clock_text(moment * heading_.moment_s()));
}

Result<> Recording::read_heading() {
  const std::optional<std::uint32_t> version = version_in(read(0, preamble_bytes));
  if (!version || *version == 0) return fail("{} is not a Fogline recording", name_);
  if (*version > recording_version) {
    return fail("{} needs a newer Fogline: its format is version {}, and this one reads up to {}", name_,
                *version, recording_version);
  }
  const std::optional<Block> block = next_block();
  const auto bytes = block && block->header.type == BlockType::heading ? contents(*block) : std::nullopt;
  auto heading = bytes ? parse_heading(*bytes) : std::nullopt;
  if (!heading) return damage_at(0);
  heading_ = std::move(*heading);
  for (const std::string& name : heading_.kinds) {
    const auto* const found = std::ranges::find(kinds, name, &KindTraits::name);
    if (found == kinds.end())
      return fail("{} needs a newer Fogline: it has entities of the kind '{}'", name_, name);
    kinds_.push_back(static_cast<Kind>(found - kinds.begin()));
  }
  return {};
}

Result<> Recording::read_index() {
  std::optional<Block> land;
  for (std::optional<Block> block; (block = next_block());) {
    if (block->header.type == BlockType::end && next_offset_ == size_ && contents(*block)) return {};
    if (block->header.type == BlockType::land) land = std::exchange(block, next_block());
    if (!block || !land || block->header.type != BlockType::summary) break;
    const auto bytes = contents(*block);
    const std::optional<Summary> summary = bytes ? parse_summary(*bytes) : std::nullopt;
    if (!summary || summary->first_moment != moments_) break;
    const std::optional<Block> chunk = next_block();
    if (!chunk || chunk->header.type != BlockType::chunk) break;
    if (chunks_.size() == most_chunks) return fail("{} is too long to play to its end", name_);

    chunks_.push_back({moments_, *chunk, *land});
    for (const Mark& mark : summary->marks) {
      if (marks_.size() == most_marks) break;
      marks_.emplace_back(mark).moment += moments_;
    }
    moments_ += summary->moments;
  }
  return cut_short_ ? Result<>() : damage_at(moments_);
}

Result<> Recording::load(const Chunk& chunk) {
  auto kept = std::ranges::find(lands_, chunk.land.offset, &KeptLand::offset);
  if (kept == lands_.end()) {
    const auto bytes = contents(chunk.land);
    auto land = bytes ? parse_land(*bytes) : std::nullopt;
    if (!land) return damage_at(chunk.first_moment);
    lands_.resize(std::min(lands_.size(), lands_kept - 1));
    kept = lands_.insert(lands_.begin(), {chunk.land.offset, std::make_shared<Land>(std::move(*land))});
  }
  auto bytes = contents(chunk.block);
  if (!bytes) return damage_at(chunk.first_moment);
  decoder_ = std::make_unique<ChunkDecoder>(heading_, kinds_, std::move(*bytes));
  decoder_->moment.land = kept->land;
  decoding_ = &chunk;
  decoded_ = chunk.first_moment - 1;
  return {};
}

const Recording::Chunk& Recording::chunk_of(int index) const {
  return *std::prev(std::ranges::upper_bound(chunks_, index, {}, &Chunk::first_moment));
}

int Recording::start_of_chunk_before(int index) const {
  const Chunk& chunk = chunk_of(index);
  const Chunk& before = chunk_of(std::max(chunk.first_moment - 1, 0));
  return (before.land.offset == chunk.land.offset ? before : chunk).first_moment;
}

Result<const Moment*> Recording::moment(int index) {
  const Chunk& chunk = chunk_of(index);
  if (&chunk != decoding_ || index < decoded_) {
    if (const auto loaded = load(chunk); !loaded) return failure(loaded);
  }
  while (decoded_ < index) {
    if (decoder_->next(heading_.tick_of(++decoded_))) continue;
    decoding_ = nullptr;
    return damage_at(decoded_);
  }
  return &decoder_->moment;
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace fogline
