// One viewer's look through the gate. gate.hpp says which steps a look takes, and when.
#include <algorithm>
#include <bit>
#include <optional>
#include <ranges>
#include <utility>

#include "server/visibility/gate.hpp"

namespace fogline {
namespace {

using Test = Sight::Test;
using Id = Viewshed::Id;

// Asking an occluder is dear, and dearer for a long line. What is in view is asked about in each round if it
// is piloted. The rest wait several rounds, and twice as many each time that their distance doubles.
constexpr std::uint32_t retest_ticks = 8;
constexpr std::uint32_t unpiloted_rounds = 4;
constexpr float long_line_m = 2000;
constexpr std::size_t least_hints = 64;

// Lower goes first.
float precedence(const Body& body, float distance2) {
  return distance2 * body.remoteness * body.remoteness;
}

float distance2(vec3 a, vec3 b) {
  return dot(a - b, a - b);
}

}  // namespace

class Gate::Look {
 public:
  Look(const Gate& gate, const Viewer& viewer, Viewshed& view, Scratch& scratch)
      : gate_(gate),
        viewer_(viewer),
        view_(view),
        scratch_(scratch),
        sight_(viewer, gate.margin_, scratch.sight_) {
    for (std::size_t grid = 0; grid < ranges_m_.size(); ++grid)
      ranges_m_[grid] = sight_.range_m(grid == glows || grid == lights, grid == lights);
  }

  void take(Room room) {
    const std::size_t keep = most_kept(room.ids);
    const bool afresh = std::exchange(view_.afresh_, false);
    choose_sweep(afresh || view_.size() >= keep || view_.sightings_.size() > room.ids);
    for (Id id = 0; afresh && id < view_.sightings_.size(); ++id) {
      if (view_.sightings_[id].in_view()) view_.depart(id);
    }
    find_screens();
    review();
    if (viewer_.occluder != nullptr) review_occlusion();
    shed_furthest(room.ids, keep);
    if (sweeping_) {
      sweep();
    } else {
      watch();
    }
    admit(room);
  }

  Verdict judge(const Body& body) {
    const auto is_it = [&](std::uint32_t index) { return body_at(index).serial == body.serial; };
    if (body.addressed)
      return std::ranges::any_of(viewer_.addressed, is_it) ? Verdict::shows : Verdict::fogged;
    if (!sight_.is_in_range(body, Test::to_enter)) return Verdict::fogged;
    if (body.is_screened()) find_screens();
    if (!sight_.gets_through(body, Test::to_enter)) return Verdict::fogged;
    Occluder::Hint hint = 0;
    return sight_.is_occluded(body, Test::to_enter, hint) ? Verdict::occluded : Verdict::shows;
  }

 private:
  const Body& body_at(std::uint32_t index) const { return gate_.bodies_[index]; }
  bool exists(Viewshed::Known known) const { return gate_.indexed_[known.body].serial == known.serial; }
  // Bodies share a hint when their indices collide, so there are a few times as many hints as bodies to hide.
  Occluder::Hint& hint_for(std::uint32_t index) { return view_.hints_[index & (view_.hints_.size() - 1)]; }

  std::size_t most_kept(std::size_t ids) const;
  void choose_sweep(bool is_full);
  void find_screens();
  void review();
  template <bool Sweeping>
  std::span<const Id> list_doubts(Spot*& kept);
  void skip_in_searches(std::span<const Spot> kept);
  void review_occlusion();
  void send_off(Id id);
  void shed_furthest(std::size_t ids, std::size_t keep);
  bool consider(std::uint32_t index);
  template <typename Settle>
  void test_watched(Settle settle);
  void sweep();
  void watch();
  void watch_jumpers();
  void admit(Room room);

  const Gate& gate_;
  const Viewer& viewer_;
  Viewshed& view_;
  Scratch& scratch_;
  Sight sight_;
  std::array<float, grid_count + 1> ranges_m_;
  bool sweeping_ = true;
  float worth_an_id_ = INFINITY;  // the precedence that a newcomer must be under
  std::size_t occluded_ = 0;
};

void Gate::look(const Viewer& viewer, Viewshed& view, Room room, Scratch& scratch) const {
  Look(*this, viewer, view, scratch).take(room);
}

Gate::Verdict Gate::judge(const Viewer& viewer, const Body& body) const {
  Viewshed view;
  Scratch scratch;
  return Look(*this, viewer, view, scratch).judge(body);
}

// Some ids are always left free for what comes close.
std::size_t Gate::Look::most_kept(std::size_t ids) const {
  const std::size_t keep = ids - ids / 8;
  return view_.sightings_.size() < keep ? keep : keep - std::min(view_.ids_kept_for_steady(), keep / 2);
}

// Whether to sweep follows from the viewer and their view alone, so hidden bodies have no say in it.
void Gate::Look::choose_sweep(bool is_full) {
  view_.trim();
  view_.arrived_.clear();
  view_.departed_.clear();
  const bool follows_on = std::exchange(view_.indexing_, gate_.indexings_) + 1 == gate_.indexings_;
  const bool is_due = (++view_.looks_ + viewer_.id) % Sight::sweep_ticks == 0;
  sweeping_ = is_due || is_full || !follows_on || !sight_.is_within(view_.scope_);
  if (sweeping_) {
    view_.crowded_ = view_.size() >= Viewshed::crowd_size;
    view_.watched_.clear();
    view_.scope_ = sight_.begin_sweep(view_.scope_);
  }
  view_.all_current_ = sweeping_ || !view_.crowded_;
}

// Only a screen that the viewer has, or is about to be sent, may count: a hidden one must change nothing.
void Gate::Look::find_screens() {
  std::vector<Newcomer>& newcomers = scratch_.newcomers_;
  newcomers.clear();
  if (view_.hints_.empty()) view_.hints_.resize(least_hints);
  const Grid& grid = gate_.grids_[screens];
  if (grid.indices().empty()) return;
  Grid::Skips& skips = scratch_.skips_[screens];
  skips.clear(grid);
  for (const Viewshed::Known screen : view_.screens_) {
    if (exists(screen)) skips.adder()(gate_.indexed_[screen.body].spot / 8);
  }
  grid.find(sight_.eye().centre, ranges_m_[screens], skips, [&](std::uint32_t index) { consider(index); });

  // Their depths are summed, and the grid's order, which hidden bodies affect, would change the rounding.
  std::ranges::sort(newcomers, {}, &Newcomer::serial);
  const auto count = [&](const auto& screen) {
    if (exists({screen.body, screen.serial}) && body_at(screen.body).density > 0)
      sight_.add_screen(body_at(screen.body));
  };
  std::ranges::for_each(view_.screens_, count);
  std::ranges::for_each(newcomers, count);
}

// Sends off what has gone or become hidden.
void Gate::Look::review() {
  scratch_.kept_.resize(std::max(scratch_.kept_.size(), view_.sightings_.size()));
  scratch_.doubtful_.resize(scratch_.kept_.size());
  Spot* kept = scratch_.kept_.data();
  const std::span doubts = sweeping_ ? list_doubts<true>(kept) : list_doubts<false>(kept);
  for (const Id id : doubts) {
    const Viewshed::Sighting& sighting = view_.sightings_[id];
    if (exists({sighting.body, sighting.serial})) __builtin_prefetch(&body_at(sighting.body));
  }
  for (const Id id : doubts) {
    const Viewshed::Sighting& sighting = view_.sightings_[id];
    const Body* body = exists({sighting.body, sighting.serial}) ? &body_at(sighting.body) : nullptr;
    if (body != nullptr && sight_.is_in_range(*body, Test::to_stay) &&
        sight_.gets_through(*body, Test::to_stay)) {
      *kept++ = gate_.indexed_[sighting.body].spot;
    } else if (body == nullptr || sweeping_) {
      view_.depart(id);  // if it still exists, the search will find it
    } else {
      send_off(id);
    }
  }
  if (sweeping_) skip_in_searches({scratch_.kept_.data(), kept});
}

// This is the server's hottest loop, so it makes no calls. It settles all but the few that are near the edge,
// or that regional fog could hide.
template <bool Sweeping>
[[gnu::noinline]] std::span<const Id> Gate::Look::list_doubts(Spot*& kept_end) {
  const vec3 eye = viewer_.eye;
  const float lean_m = glm::distance(eye, sight_.eye().centre);
  std::array ranges_m = ranges_m_;  // from the eye itself
  for (float& range_m : ranges_m) range_m -= lean_m;
  const bool all = view_.all_current_;
  const bool weather = all && sight_.has_weather();
  const bool any_screens = all && sight_.has_screens();
  const Indexed* const indexed = gate_.indexed_.data();
  Spot* kept = kept_end;
  Id* doubtful = scratch_.doubtful_.data();
  for (std::size_t i = 0; i < view_.blocks_.size(); ++i) {
    const Viewshed::Block block = view_.blocks_[i];
    const unsigned ids = all || block.pace == Pace::lively ? block.in_view : block.in_view & block.attended;
    Viewshed::Sighting* const sightings = &view_.sightings_[i * Viewshed::block_ids];
    const unsigned regional = weather ? ids : ids & (any_screens ? block.screened : 0);
    unsigned doubts = regional;
    const auto check = [&](unsigned lane) __attribute__((always_inline)) {
      Viewshed::Sighting& sighting = sightings[lane];
      const Indexed& body = indexed[sighting.body];
      const float limit_m = ranges_m[body.spot % 8] + body.reach_m;
      const float apart2 = sighting.distance2 = distance2(body.position, eye);
      if (body.serial != sighting.serial || apart2 > limit_m * limit_m) [[unlikely]] {
        doubts |= 1U << lane;
      } else if (Sweeping && (regional >> lane & 1) == 0) {
        *kept++ = body.spot;
      }
    };
    for_each_lane(ids, check);
    for_each_id(i, doubts, [&](Id id) { *doubtful++ = id; });
  }
  kept_end = kept;
  return {scratch_.doubtful_.data(), doubtful};
}

// Marking the grids is a loop of its own: a store whose address waits on a cache miss holds up later loads.
void Gate::Look::skip_in_searches(std::span<const Spot> kept) {
  std::array<Grid::Skips::Adder, grid_count> adders;
  for (std::size_t grid = 0; grid < grid_count; ++grid) {
    if (!gate_.grids_[grid].indices().empty()) scratch_.skips_[grid].clear(gate_.grids_[grid]);
    adders[grid] = scratch_.skips_[grid].adder();
  }
  scratch_.found_.clear();
  for (const Spot spot : kept) {
    if (spot % 8 != addressed) [[likely]] {
      adders[spot % 8](spot / 8);
    } else {
      scratch_.found_.push_back(spot / 8);
    }
  }
}

// For a body that no search of this look will find, though it could be back before the next sweep.
void Gate::Look::send_off(Id id) {
  const Viewshed::Sighting& sighting = view_.sightings_[id];
  if (!sighting.screen) view_.watched_.push_back({sighting.body, sighting.serial});
  view_.depart(id);
}

// Turns go by the view's own ids, so that hidden bodies have no say in whose turn it is.
void Gate::Look::review_occlusion() {
  const std::uint32_t looks = view_.looks_;
  Id* due = scratch_.doubtful_.data();
  const auto retest = [&](Id id, std::uint32_t turn) {
    const Viewshed::Sighting& sighting = view_.sightings_[id];
    const auto lengths =
        static_cast<std::uint32_t>(std::min(std::sqrt(sighting.distance2) / long_line_m, 7.0f));
    const std::uint32_t rounds = sighting.piloted ? 1 : unpiloted_rounds * std::bit_ceil(lengths + 1);
    if ((turn & (rounds - 1)) != 0) return;
    __builtin_prefetch(&body_at(sighting.body));
    *due++ = id;
  };
  for (std::uint32_t i = 0; i < view_.blocks_.size(); ++i) {
    const Viewshed::Block block = view_.blocks_[i];
    if (!view_.crowded_ || block.pace == Pace::lively) {
      for_each_id(i, block.in_view & 0x0101U << looks % retest_ticks,
                  [&](Id id) { retest(id, looks / retest_ticks + id / retest_ticks); });
    } else if (sweeping_) {
      // Half as often as otherwise.
      const std::uint32_t sweeps = looks / Sight::sweep_ticks;
      for_each_id(i, block.in_view & 0x1111U << sweeps % 4, [&](Id id) { retest(id, sweeps / 4 + id / 4); });
    }
  }
  for (const Id id : std::span(scratch_.doubtful_.data(), due)) {
    Occluder::Hint hint = 0;
    if (sight_.is_occluded(body_at(view_.sightings_[id].body), Test::to_stay, hint)) send_off(id);
  }
}

// A view that is nearly out of ids keeps only its nearest bodies.
void Gate::Look::shed_furthest(std::size_t ids, std::size_t keep) {
  const std::span sightings = view_.sightings();
  for (std::size_t id = std::min(ids, sightings.size()); id < sightings.size(); ++id) {
    if (sightings[id].in_view()) send_off(id);
  }
  if (view_.size() < keep) return;

  std::vector<float>& precedences = scratch_.precedences_;
  precedences.clear();
  for (const Viewshed::Sighting& sighting : sightings) {
    if (sighting.in_view()) precedences.push_back(precedence(body_at(sighting.body), sighting.distance2));
  }
  std::ranges::nth_element(precedences, precedences.begin() + static_cast<std::ptrdiff_t>(keep) - 1);
  const float last_kept = precedences[keep - 1];
  for (Id id = 0; id < sightings.size(); ++id) {
    if (sightings[id].in_view() &&
        precedence(body_at(sightings[id].body), sightings[id].distance2) > last_kept)
      send_off(id);
  }
  worth_an_id_ = 0.8f * last_kept;  // clearly nearer, or two bodies would take turns at one id
}

// Makes a newcomer of a body that is in range, unless something hides it. What is hidden is asked about
// again and again, and the hints make that cheap.
bool Gate::Look::consider(std::uint32_t index) {
  const Body& body = body_at(index);
  const float apart2 = distance2(body.position, viewer_.eye);
  if (body.owner == viewer_.id || precedence(body, apart2) >= worth_an_id_ ||
      !sight_.gets_through(body, Test::to_enter))
    return false;
  if (sight_.is_occluded(body, Test::to_enter, hint_for(index))) {
    ++occluded_;
    return false;
  }
  scratch_.newcomers_.push_back({precedence(body, apart2), apart2, body.serial, index});
  return true;
}

// Takes off the watch what has gone, and what is in range and `settle(index)` says needs no more watching.
// Most are out of range, and the index alone shows that. The rest are asked for from memory before any is
// tested.
template <typename Settle>
void Gate::Look::test_watched(Settle settle) {
  std::vector<Viewshed::Known>& watched = view_.watched_;
  std::vector<Viewshed::Known>& near = scratch_.near_;
  near.resize(std::max(near.size(), watched.size()));
  const vec3 centre = sight_.eye().centre;
  std::size_t far_count = 0;
  std::size_t near_count = 0;
  for (const Viewshed::Known known : watched) {
    const Indexed& body = gate_.indexed_[known.body];
    const float limit_m =
        ranges_m_[body.spot % 8] + body.reach_m;  // to stay, which is never less than to enter
    const bool is_near = distance2(body.position, centre) <= limit_m * limit_m;
    watched[far_count] = near[near_count] = known;
    far_count += static_cast<int>(body.serial == known.serial) & static_cast<int>(!is_near);
    near_count += static_cast<int>(body.serial == known.serial) & static_cast<int>(is_near);
  }
  for (const Viewshed::Known known : std::span(near).first(near_count)) {
    __builtin_prefetch(&body_at(known.body));
    __builtin_prefetch(&body_at(known.body).density);
    __builtin_prefetch(&hint_for(known.body));
  }
  for (const Viewshed::Known known : std::span(near).first(near_count)) {
    if (!sight_.is_in_range(body_at(known.body), Test::to_enter) || !settle(known.body))
      watched[far_count++] = known;
  }
  watched.resize(far_count);
}

void Gate::Look::sweep() {
  std::vector<Viewshed::Known>& watched = view_.watched_;
  std::vector<std::uint32_t>& found = scratch_.kept_;
  std::size_t count = 0;
  for (std::size_t grid = 0; grid < screens; ++grid) {
    found.resize(std::max(found.size(), count + gate_.grids_[grid].indices().size()));
    gate_.grids_[grid].find(sight_.eye().centre, ranges_m_[grid] + 2 * sight_.roam_m(), scratch_.skips_[grid],
                            [&](std::uint32_t index) {
                              found[count++] = index;
                              __builtin_prefetch(&gate_.indexed_[index]);
                            });
  }
  for (const std::uint32_t index : std::span(found).first(count))
    watched.push_back({index, gate_.indexed_[index].serial});
  test_watched([&](std::uint32_t index) {
    const Body& body = body_at(index);
    return body.owner == viewer_.id || consider(index) || !sight_.gets_through(body, Test::soon) ||
           sight_.is_occluded(body, Test::soon, hint_for(index));
  });

  std::vector<std::uint32_t>& had = scratch_.found_;
  if (had.size() < viewer_.addressed.size()) {
    std::ranges::sort(had);
    for (const std::uint32_t index : viewer_.addressed) {
      if (!std::ranges::binary_search(had, index) && !consider(index))
        watched.push_back({index, body_at(index).serial});
    }
  }
  const std::size_t hints =
      std::bit_ceil(std::clamp(4 * occluded_, least_hints, std::max(gate_.bodies_.size(), least_hints)));
  if (hints > view_.hints_.size() || 8 * hints < view_.hints_.size())
    view_.hints_ = std::vector<Occluder::Hint>(hints);
}

void Gate::Look::watch() {
  std::vector<Viewshed::Known>& watched = view_.watched_;
  const auto add = [&](std::uint32_t index) { watched.push_back({index, gate_.indexed_[index].serial}); };
  const Sight::Scope& scope = view_.scope_;
  gate_.surprises_[born_unlit].find(scope.eye.centre, scope.eye.radius_m + scope.range_m, add);
  gate_.surprises_[born_glowing].find(scope.eye.centre, scope.eye.radius_m + scope.light_range_m, add);
  for (const std::uint32_t index : viewer_.addressed | std::views::reverse) {
    if (gate_.born_at_[index] != gate_.indexings_) break;
    add(index);
  }
  watch_jumpers();
  test_watched([&](std::uint32_t index) { return consider(index); });
}

// Unlike the newly born, these may be in view or on watch already.
void Gate::Look::watch_jumpers() {
  std::vector<std::uint32_t>& found = scratch_.found_;
  found.clear();
  const Sight::Scope& scope = view_.scope_;
  gate_.surprises_[jumped].find(scope.eye.centre, scope.eye.radius_m + scope.light_range_m,
                                [&](std::uint32_t index) { found.push_back(index); });
  if (found.empty()) return;
  std::vector<std::uint32_t>& had = scratch_.kept_;
  had.clear();
  for (const Viewshed::Sighting& sighting : view_.sightings_) had.push_back(sighting.serial);
  for (const Viewshed::Known known : view_.watched_) had.push_back(known.serial);
  std::ranges::sort(had);
  for (const std::uint32_t index : found) {
    if (!std::ranges::binary_search(had, body_at(index).serial))
      view_.watched_.push_back({index, body_at(index).serial});
  }
}

void Gate::Look::admit(Room room) {
  // Ties go by age, not by index: which slot a body has depends on what else has come and gone.
  const auto nearer = [](const Newcomer& a, const Newcomer& b) {
    return a.precedence != b.precedence ? a.precedence < b.precedence : a.serial < b.serial;
  };
  const std::span newcomers(scratch_.newcomers_);
  const std::size_t count = std::min(newcomers.size(), room.arrivals);
  if (count < newcomers.size())
    std::ranges::nth_element(newcomers, newcomers.begin() + static_cast<std::ptrdiff_t>(count), nearer);
  std::ranges::sort(newcomers.first(count), nearer);

  std::array<std::size_t, 3> next_blocks{};  // by pace
  std::array<bool, 3> exhausted{};
  for (std::size_t i = 0; i < newcomers.size(); ++i) {
    const Newcomer& newcomer = newcomers[i];
    const Body& body = body_at(newcomer.body);
    const bool screen = body.screen_radius_m > 0;
    const Pace pace = screen ? Pace::lively : body.pace;
    const auto lane = static_cast<std::size_t>(pace);
    std::optional<Id> id;
    if (i < count && !exhausted[lane]) {
      // Nothing else can use a steady block, so a burst of shots must not take the last ones.
      id = view_.free_id(pace, pace == Pace::steady ? room.ids - room.ids / 8 : room.ids, next_blocks[lane]);
      if (!id) id = view_.any_free_id(pace, room.ids);
      exhausted[lane] = !id;
    }
    if (!id) {
      if (!screen) view_.watched_.push_back({newcomer.body, newcomer.serial});
      continue;
    }
    view_.take(*id, {newcomer.body, newcomer.serial, newcomer.distance2, body.piloted, screen},
               body.is_screened());
    if (screen) view_.screens_.push_back({newcomer.body, newcomer.serial});
    view_.arrived_.push_back(*id);
  }
  view_.size_ += view_.arrived_.size();
}

}  // namespace fogline
