// The order of a look's steps, and those that give out ids.
#include "server/visibility/look.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace fogline {
namespace {

// A tick brings few newcomers, in an order that no branch can foresee. So each one's place is counted.
template <typename Newcomer>
[[gnu::always_inline]] inline void sort_by_rank(std::span<Newcomer> newcomers) {
  constexpr std::size_t few = 64;
  constexpr std::size_t lanes = 4;
  if (newcomers.size() < 2) return;
  if (newcomers.size() > few) {
    std::ranges::sort(newcomers, {}, &Newcomer::rank);
    return;
  }
  std::array<Newcomer, few> unsorted;
  std::array<std::int64_t, few + lanes> ranks;
  std::array<std::uint8_t, few> ties{};
  for (std::size_t i = 0; i < newcomers.size(); ++i) ranks[i] = (unsorted[i] = newcomers[i]).rank;
  std::fill_n(&ranks[newcomers.size()], lanes, INT64_MAX);
  for (std::size_t i = 0; i < newcomers.size(); ++i) {
    std::array<std::int64_t, lanes> lower{};
    for (std::size_t first = 0; first < newcomers.size(); first += lanes) {
      for (std::size_t j = 0; j < lanes; ++j) lower[j] += ranks[first + j] < ranks[i] ? 1 : 0;  // vectorised
    }
    const std::size_t place = (lower[0] + lower[1]) + (lower[2] + lower[3]);
    newcomers[place + ties[place]++] = unsorted[i];
  }
}

}  // namespace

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
  cross();
  review();
  recall();
  clear_marks();

  // Screens come first, since they can hide the rest.
  const std::span candidates(scratch_.candidates_);
  const auto others = std::ranges::partition(
      candidates, [&](std::uint32_t index) { return body_at(index).screen_radius_m > 0; });
  consider({candidates.begin(), others.begin()});
  count_screens();
  retest();
  shed_furthest(room.ids);
  consider(others);
  admit(room);
}

Gate::Verdict Gate::Look::judge(const Body& body) {
  const auto is_it = [&](std::uint32_t index) { return body_at(index).serial == body.serial; };
  if (body.addressed) return std::ranges::any_of(viewer_.addressed, is_it) ? Verdict::shows : Verdict::fogged;
  if (!sight_.is_in_range(body, Test::to_enter)) return Verdict::fogged;
  if (body.is_screened()) {
    gate_.grids_[screens].find(sight_.eye().centre, sight_.range_m(false),
                               [&](std::uint32_t index) { scratch_.candidates_.push_back(index); });
    consider(scratch_.candidates_);
    count_screens();
  }
  if (sight_.may_be_fogged(body) && sight_.gets_through(std::array{&body}, Test::to_enter) == 0)
    return Verdict::fogged;
  Ball solid{};
  const bool is_occluded =
      viewer_.occluder != nullptr &&
      viewer_.occluder->hides(sight_.camera(), {body.position, Sight::outline_m(body)}, solid);
  return is_occluded ? Verdict::occluded : Verdict::shows;
}

void Gate::Look::begin() {
  view_.trim();
  view_.arrived_.clear();
  view_.departed_.clear();
  scratch_.newcomers_.clear();
  ++view_.looks_;
  view_.crowded_ = view_.size() >= Viewshed::crowd_size;
  scope_is_new_ = !sight_.keep_or_renew(view_.scope_);
  occluder_is_new_ = std::exchange(view_.occluder_, viewer_.occluder) != viewer_.occluder;
  last_indexing_ = std::exchange(view_.indexing_, gate_.indexings_);
  const bool afresh = std::exchange(view_.afresh_, false);
  const bool same_viewer = std::exchange(view_.viewer_, viewer_.id) == viewer_.id;
  follows_on_ = view_.standpoint_ && last_indexing_ + 1 == gate_.indexings_ && same_viewer && !afresh;
  if (follows_on_) return;

  view_.standpoint_.reset();
  view_.addressed_.clear();
  view_.waiting_.clear();
  view_.fogged_.resize(0);
  view_.occluded_.resize(0);
  for (std::size_t block = 0; afresh && block < view_.blocks_.size(); ++block)
    for_each_id(block, view_.blocks_[block].in_view, [&](Id id) { view_.depart(id); });
}

// A view that is nearly out of ids keeps only its nearest bodies. Some ids are always left free for what
// comes close.
[[gnu::flatten]] FOGLINE_WIDE void Gate::Look::shed_furthest(std::size_t ids) {
  const std::span sightings = view_.sightings();
  std::size_t keep = ids - ids / 8;
  if (sightings.size() < keep) return;
  keep -= std::min(view_.ids_kept_for_steady(), keep / 2);
  for (std::size_t id = std::min(ids, sightings.size()); id < sightings.size(); ++id) {
    if (sightings[id].in_view()) withhold(id);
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
    if (sightings[id].in_view() && precedence(body_at(sightings[id].body)) > last_kept) withhold(id);
  }
  worth_an_id_ = 0.8f * last_kept;  // clearly nearer, or two bodies would take turns at one id
}

[[gnu::flatten]] FOGLINE_WIDE void Gate::Look::admit(Room room) {
  const std::span newcomers(scratch_.newcomers_);
  const auto count = static_cast<std::ptrdiff_t>(std::min(newcomers.size(), room.arrivals));
  if (count < std::ssize(newcomers))
    std::ranges::nth_element(newcomers, newcomers.begin() + count, {}, &Newcomer::rank);
  sort_by_rank(newcomers.first(count));
  for (const Newcomer& newcomer : newcomers.subspan(count)) view_.waiting_.push_back(newcomer.body);

  std::array<bool, Viewshed::paces> exhausted{};
  for (const Newcomer& newcomer : newcomers.first(count)) {
    const Body& body = body_at(newcomer.body);
    const bool screen = body.screen_radius_m > 0;
    const Pace pace = body.pace;
    bool& has_none = exhausted[static_cast<std::size_t>(pace)];
    std::optional<Id> id;
    // Nothing else can use a steady block, so a burst of shots must not take the last ones.
    if (!has_none) id = view_.free_id(pace, pace == Pace::steady ? room.ids - room.ids / 8 : room.ids);
    if (!has_none && !id) id = view_.any_free_id(pace, room.ids);
    has_none = !id;
    if (!id) {
      view_.waiting_.push_back(newcomer.body);
      continue;
    }
    view_.take(*id, newcomer.body, {body.piloted, screen, body.is_screened()});
    if (screen) view_.screens_.push_back(newcomer.body);
    view_.arrived_.push_back(*id);
  }
  view_.size_ += view_.arrived_.size();
}

}  // namespace fogline
