// The steps of a look that find what is in range, and give out ids.
#include "server/visibility/look.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "server/visibility/prefetch.hpp"

namespace fogline {

void Gate::look(const Viewer& viewer, Viewshed& view, Room room, Scratch& scratch) const {
  Look(*this, viewer, view, scratch).take(room);
}

Gate::Verdict Gate::judge(const Viewer& viewer, const Body& body) const {
  Viewshed view;
  Scratch scratch;
  return Look(*this, viewer, view, scratch).judge(body);
}

void Gate::Look::take(Room room) {
  begin();
  mark();
  review();
  recall();
  const std::span candidates = take_marks();

  // Screens come first, both among the places and here, since they can hide the rest.
  auto next = candidates.begin();
  for (; next != candidates.end() && body_at(*next).screen_radius_m > 0; ++next) consider(*next);
  count_screens();
  retest();
  shed_furthest(room.ids);
  for (; next != candidates.end(); ++next) consider(*next);
  admit(room);
}

Gate::Verdict Gate::Look::judge(const Body& body) {
  const auto is_it = [&](std::uint32_t index) { return body_at(index).serial == body.serial; };
  if (body.addressed) return std::ranges::any_of(viewer_.addressed, is_it) ? Verdict::shows : Verdict::fogged;
  if (!sight_.is_in_range(body, Test::to_enter)) return Verdict::fogged;
  if (body.is_screened()) {
    gate_.grids_[screens].find(sight_.eye().centre, sight_.range_m(false),
                               [&](std::uint32_t index) { consider(index); });
    count_screens();
  }
  if (!sight_.gets_through(body, Test::to_enter)) return Verdict::fogged;
  Ball solid{};
  return sight_.is_occluded(body, Test::to_enter, solid) ? Verdict::occluded : Verdict::shows;
}

void Gate::Look::begin() {
  view_.trim();
  view_.arrived_.clear();
  view_.departed_.clear();
  scratch_.newcomers_.clear();
  ++view_.looks_;
  view_.crowded_ = view_.size() >= Viewshed::crowd_size;
  scope_is_new_ = !sight_.keep_or_renew(view_.scope_);
  if (scope_is_new_) view_.fogged_.clear();
  if (std::exchange(view_.occluder_, viewer_.occluder) != viewer_.occluder) view_.occluded_.clear();

  const std::uint32_t last = std::exchange(view_.indexing_, gate_.indexings_);
  places_ = gate_.survivors_.data();
  const bool afresh = std::exchange(view_.afresh_, false);
  if (last + 1 == gate_.indexings_ && !afresh) return;

  // This look does not follow on from the last, so nothing that was proved then holds, and `survivors_`
  // cannot say which bodies are still the same.
  places_ = gate_.places_.data();
  view_.fogged_.clear();
  view_.occluded_.clear();
  for (Id id = 0; id < view_.sightings_.size(); ++id) {
    const Viewshed::Sighting sighting = view_.sightings_[id];
    if (!sighting.in_view()) continue;
    if (afresh || static_cast<std::int32_t>(gate_.births_[sighting.body].indexing - last) > 0)
      view_.depart(id);
  }
}

void Gate::Look::mark() {
  std::vector<std::uint8_t>& marks = scratch_.marks_;
  marks.resize(std::max<std::size_t>(marks.size(), gate_.body_at_.size() + 1));
  scratch_.batches_.resize(marks.size() / Grid::batch + 1);
  Place* end = scratch_.batches_.data();
  for (std::size_t grid = 0; grid < grid_count; ++grid) {
    if (gate_.grids_[grid].indices().empty()) continue;
    end = gate_.grids_[grid].mark(sight_.eye().centre,
                                  sight_.range_m(grid == glows || grid == lights, grid == lights),
                                  marks.data(), gate_.first_places_[grid], end);
  }
  batches_ = {scratch_.batches_.data(), end};
  std::uint8_t* const by_place = marks.data();
  const Place* const places = gate_.places_.data();
  const Place first_addressed = gate_.first_places_[addressed];
  for (const std::uint32_t index : viewer_.addressed) {
    const Place place = places[index + 1];
    by_place[place >= first_addressed ? place : 0] = 1;
  }
  marks[0] = 0;
}

// This runs for every id of every view on every tick, so it has no branches. A free id has no mark either,
// and is masked out.
void Gate::Look::review() {
  std::uint8_t* const marks = scratch_.marks_.data();
  const Place* const places = places_ + 1;  // as a signed number, `Body::nobody` is -1
  for (std::size_t block = 0; block < view_.blocks_.size(); ++block) {
    const unsigned in_view = view_.blocks_[block].in_view;
    if (in_view == 0) continue;
    const Viewshed::Sighting* const sightings = &view_.sightings_[block * Viewshed::block_ids];
    unsigned marked = 0;
#pragma GCC unroll 16
    for (std::size_t lane = Viewshed::block_ids; lane-- > 0;)
      marked = 2 * marked + std::exchange(marks[places[static_cast<std::int32_t>(sightings[lane].body)]], 0);
    for_each_id(block, in_view & ~marked, [&](Id id) { view_.depart(id); });
  }
}

// The bodies whose marks are left, in the order of their places. It leaves all marks 0.
std::span<const std::uint32_t> Gate::Look::take_marks() {
  using Word = std::uint64_t;
  std::uint8_t* const marks = scratch_.marks_.data();
  const auto word_at = [&](Place place) {
    Word word = 0;
    std::memcpy(&word, marks + place, sizeof word);
    return word;
  };
  // Most words have no mark, and which do cannot be foreseen, so they are first listed without a branch.
  std::vector<Place>& words = scratch_.left_;
  words.resize(std::max(words.size(), batches_.size() * (Grid::batch / sizeof(Word))));
  Place* end = words.data();
  for (const Place first : batches_) {
#pragma GCC unroll 2
    for (Place offset = 0; offset < Grid::batch; offset += sizeof(Word)) {
      *end = first + offset;
      end += word_at(first + offset) != 0 ? 1 : 0;
    }
  }

  std::vector<std::uint32_t>& candidates = scratch_.candidates_;
  candidates.clear();
  const auto add = [&](std::uint32_t index) {
    prefetch_line(body_at(index));
    candidates.push_back(index);
  };
  for (const Place first : std::span(words.data(), end)) {
    for (Word word = word_at(first); word != 0; word &= word - 1)
      add(gate_.body_at_[first + std::countr_zero(word) / 8]);
    std::memset(marks + first, 0, sizeof(Word));
  }
  for (const std::uint32_t index : viewer_.addressed) {
    if (std::exchange(marks[gate_.places_[index + 1]], 0) != 0) add(index);
  }
  return candidates;
}

// A view that is nearly out of ids keeps only its nearest bodies. Some ids are always left free for what
// comes close.
void Gate::Look::shed_furthest(std::size_t ids) {
  const std::span sightings = view_.sightings();
  std::size_t keep = ids - ids / 8;
  if (sightings.size() < keep) return;
  keep -= std::min(view_.ids_kept_for_steady(), keep / 2);
  for (std::size_t id = std::min(ids, sightings.size()); id < sightings.size(); ++id) {
    if (sightings[id].in_view()) view_.depart(id);
  }
  if (view_.size() < keep) return;

  std::vector<float>& precedences = scratch_.precedences_;
  precedences.clear();
  for (const Viewshed::Sighting sighting : sightings) {
    if (sighting.in_view()) precedences.push_back(precedence(body_at(sighting.body)));
  }
  std::ranges::nth_element(precedences, precedences.begin() + static_cast<std::ptrdiff_t>(keep) - 1);
  const float last_kept = precedences[keep - 1];
  for (Id id = 0; id < sightings.size(); ++id) {
    if (sightings[id].in_view() && precedence(body_at(sightings[id].body)) > last_kept) view_.depart(id);
  }
  worth_an_id_ = 0.8f * last_kept;  // clearly nearer, or two bodies would take turns at one id
}

void Gate::Look::admit(Room room) {
  const std::span newcomers(scratch_.newcomers_);
  const auto count = static_cast<std::ptrdiff_t>(std::min(newcomers.size(), room.arrivals));
  if (count < std::ssize(newcomers))
    std::ranges::nth_element(newcomers, newcomers.begin() + count, {}, &Newcomer::rank);
  std::ranges::sort(newcomers.first(count), {}, &Newcomer::rank);

  std::array<bool, Viewshed::paces> exhausted{};
  for (const Newcomer& newcomer : newcomers.first(count)) {
    const Body& body = body_at(newcomer.body);
    const bool screen = body.screen_radius_m > 0;
    const Pace pace = screen ? Pace::lively : body.pace;
    if (exhausted[static_cast<std::size_t>(pace)]) continue;
    // Nothing else can use a steady block, so a burst of shots must not take the last ones.
    std::optional<Id> id = view_.free_id(pace, pace == Pace::steady ? room.ids - room.ids / 8 : room.ids);
    if (!id) id = view_.any_free_id(pace, room.ids);
    exhausted[static_cast<std::size_t>(pace)] = !id;
    if (!id) continue;
    view_.take(*id, newcomer.body, {body.piloted, screen, body.is_screened()});
    if (screen) view_.screens_.push_back(newcomer.body);
    view_.arrived_.push_back(*id);
  }
  view_.size_ += view_.arrived_.size();
}

}  // namespace fogline
