#include "common/recording/recording_writer.hpp"

namespace fogline {
namespace {

// It leaves room for one more moment of the fullest world, within what a reader accepts.
constexpr std::size_t full_chunk_bytes = 8 << 20;

}  // namespace

RecordingWriter::RecordingWriter(RecordingHeading heading)
    : heading_(std::move(heading)), bytes_(recording_preamble()) {
  heading_.stride = recording_stride(heading_.tick_rate);
  for (const KindTraits& kind : kinds) heading_.kinds.emplace_back(kind.name);
  add_block(BlockType::heading, encode(heading_));
}

void RecordingWriter::add_block(BlockType type, std::string contents) {
  bytes_ += make_block(type, std::span(&contents, 1));
}

void RecordingWriter::add(const Moment& moment, std::span<const Mark> marks) {
  if (moment.land != land_) {
    flush();
    land_ = moment.land;
    add_block(BlockType::land, encode(*land_));
  }
  if (!chunk_) chunk_.emplace(heading_);
  chunk_->add(moment);
  for (const Mark& mark : marks) {
    // In a massacre, the last places are kept for what is rarer than a kill.
    const std::size_t most = Summary::max_marks - (mark.type == Mark::Type::kill ? 8 : 0);
    if (summary_.marks.size() < most) summary_.marks.emplace_back(mark).moment = summary_.moments;
  }
  ++summary_.moments;
  if (summary_.moments * heading_.stride >= chunk_s * heading_.tick_rate ||
      chunk_->size() >= full_chunk_bytes)
    flush();
}

void RecordingWriter::flush() {
  if (!chunk_) return;
  add_block(BlockType::summary, encode(summary_));
  bytes_ += make_block(BlockType::chunk, chunk_->finish());
  chunk_.reset();
  summary_ = {summary_.first_moment + summary_.moments};
}

void RecordingWriter::finish() {
  flush();
  add_block(BlockType::end, {});
}

}  // namespace fogline
