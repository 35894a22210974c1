// The steps of a look that find what has come into range, and what has left it.
#include <algorithm>
#include <utility>

#include "server/visibility/lanes.hpp"
#include "server/visibility/look.hpp"

namespace fogline {

[[gnu::flatten]] FOGLINE_WIDE void Gate::Look::cross() {
  if (scratch_.common_marks_ != gate_.marks_) {
    scratch_.common_marks_ = gate_.marks_;
    scratch_.marks_ = *gate_.marks_;
    scratch_.is_new_.resize(gate_.indexed_.size());
    scratch_.crossings_.resize(gate_.indexed_.size() / Grid::batch + 2);
  }
  scratch_.candidates_.clear();
  const std::optional earlier = std::exchange(view_.standpoint_, {{sight_.eye().centre, sight_.ranges_m()}});
  for (const GridIndex grid : {screens, small, large, glows, lights}) cross_grid(grid, earlier);
  cross_addressed();
  for (const std::uint32_t index : scratch_.candidates_) scratch_.is_new_[index] = 1;
}

void Gate::Look::cross_grid(GridIndex index, const std::optional<Viewshed::Standpoint>& earlier) {
  const Grid& grid = gate_.grids_[index];
  if (grid.indices().empty()) return;
  const auto search_from = [&](const Viewshed::Standpoint& at) {
    return Grid::Search{at.eye,
                        at.ranges_m[Sight::range_index(index == glows || index == lights, index == lights)]};
  };
  Grid::Crossings* const first = scratch_.crossings_.data();
  Grid::Crossings* const end = grid.find_crossings(
      search_from(*view_.standpoint_), earlier ? std::optional(search_from(*earlier)) : std::nullopt, first,
      scratch_.ahead);
  const std::size_t most = (end - first) * Grid::batch;
  for (auto* list : {&scratch_.come_, &scratch_.gone_}) list->resize(std::max(list->size(), most));
  std::uint32_t* come = scratch_.come_.data();
  std::uint32_t* gone = scratch_.gone_.data();
  for (const Grid::Crossings& crossings : std::span(first, end)) {
    for_each_bit(crossings.changed, [&](std::uint32_t lane) {
      // Which it is cannot be foreseen, so it goes on both lists, and counts on one.
      const std::uint32_t body = grid.indices()[crossings.first + lane];
      const unsigned has_come = crossings.within >> lane & 1;
      prefetch_line(body_at(body));
      *come = *gone = body;
      come += has_come;
      gone += 1 - has_come;
    });
  }
  scratch_.candidates_.insert(scratch_.candidates_.end(), scratch_.come_.data(), come);
  for (const std::uint32_t body : std::span(scratch_.gone_.data(), gone)) mark(body);
}

// The list loses bodies anywhere, and gains them at its end. One that is out of order is both marked and new.
void Gate::Look::cross_addressed() {
  std::vector<std::uint32_t>& listed = view_.addressed_;
  const std::span now = viewer_.addressed;
  std::size_t kept = 0;
  for (const std::uint32_t index : listed) {
    if (kept < now.size() && now[kept] == index && scratch_.marks_[index + 1] == 0) {
      listed[kept++] = index;
    } else {
      mark(index);
    }
  }
  listed.resize(kept);
  for (const std::uint32_t index : now.subspan(kept)) {
    if (gate_.indexed_[index].serial == 0 || gate_.indexed_[index].grid != addressed) continue;
    listed.push_back(index);
    scratch_.candidates_.push_back(index);
  }
}

void Gate::Look::mark(std::uint32_t index) {
  scratch_.marks_[index + 1] = 1;
  scratch_.marked_.push_back(index);
}

// This is all that a shot in flight costs: one byte read. A free id never has a mark.
[[gnu::flatten]] FOGLINE_WIDE void Gate::Look::review() {
  const std::uint8_t* const marks = scratch_.marks_.data() + 1;  // as a signed number, `Body::nobody` is -1
  std::vector<std::uint64_t>& marked = scratch_.marked_blocks_;
  marked.resize(std::max(marked.size(), view_.blocks_.size() + 1));
  std::size_t count = 0;
  for (std::size_t block = 0; block < view_.blocks_.size(); ++block) {
    if (view_.blocks_[block].in_view == 0) continue;
    const Viewshed::Sighting* const sightings = &view_.sightings_[block * Viewshed::block_ids];
    unsigned lanes = 0;
#pragma GCC unroll 16
    for (std::size_t lane = Viewshed::block_ids; lane-- > 0;)
      lanes = 2 * lanes + marks[static_cast<std::int32_t>(sightings[lane].body)];
    marked[count] = block << Viewshed::block_ids | lanes;
    count += lanes != 0 ? 1 : 0;
    if (block % 4 == 0) scratch_.ahead.step();
  }

  const auto judge_marked = [&](Id id) {
    const std::uint32_t index = view_.sightings_[id].body;
    const bool stays = scratch_.is_new_[index] != 0 &&
                       static_cast<std::int32_t>(gate_.indexed_[index].born - last_indexing_) <= 0;
    if (stays) {
      scratch_.is_new_[index] = 0;
    } else {
      view_.depart(id);
    }
  };
  if (follows_on_) {
    for (const auto block_and_lanes : std::span(marked).first(count))
      for_each_id(block_and_lanes >> Viewshed::block_ids, block_and_lanes & Viewshed::Block::full,
                  judge_marked);
  } else {
    for (std::size_t block = 0; block < view_.blocks_.size(); ++block)
      for_each_id(block, view_.blocks_[block].in_view, judge_marked);
  }
  std::erase_if(scratch_.candidates_,
                [&](std::uint32_t index) { return std::exchange(scratch_.is_new_[index], 0) == 0; });
}

void Gate::Look::clear_marks() {
  for (const std::uint32_t index : scratch_.marked_) scratch_.marks_[index + 1] = (*gate_.marks_)[index + 1];
  scratch_.marked_.clear();
}

}  // namespace fogline
