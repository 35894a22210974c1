// The steps of a look that ask what regional fog, screens and the occluder hide. What is in view is asked
// about only in its turn. Bodies are first listed and then asked about together, which lets the sums be
// vectorised.
#include <algorithm>
#include <bit>
#include <functional>

#include "server/visibility/lanes.hpp"
#include "server/visibility/look.hpp"

namespace fogline {
namespace {

// A block of the view has its turn once a round, or in a crowd every other round if it is loose or steady.
constexpr std::uint32_t round_ticks = Gate::most_retest_ticks / 2;
// The occluder is asked about what is not piloted only in every fourth turn, and half as often each time
// that the line's length doubles.
constexpr std::uint32_t unpiloted_turns = 4;
constexpr float long_line_m = 2000;
// What is only just fogged has no lasting proof, and seeking one on every tick would double its cost.
constexpr std::uint32_t proving_ticks = 4;

bool is_occlusion_due(float distance2, std::uint32_t turn) {
  if (distance2 < long_line_m * long_line_m) return true;
  const auto lengths = static_cast<std::uint32_t>(std::min(std::sqrt(distance2) / long_line_m, 7.0f));
  return turn / unpiloted_turns % std::bit_ceil(lengths + 1) == 0;
}

}  // namespace

// For a body that is still in range.
void Gate::Look::withhold(Id id) {
  view_.waiting_.push_back(view_.sightings_[id].body);
  view_.depart(id);
}

// Only a screen that the viewer has, or is about to be sent, may count: a hidden one must change nothing.
[[gnu::flatten]] void Gate::Look::count_screens() {
  const auto count = [&](std::uint32_t index) {
    if (body_at(index).density > 0) sight_.add_screen(body_at(index));
  };
  std::ranges::for_each(view_.screens_, count);
  // Their depths are summed, and the grid's order, which hidden bodies affect, would change the rounding.
  std::ranges::sort(scratch_.newcomers_, {}, &Newcomer::rank);
  std::ranges::for_each(scratch_.newcomers_, count, &Newcomer::body);
}

// Asks about each of `scratch_.asked_`, and calls `hidden` with those that it withholds.
template <typename IndexOf, typename Hidden>
void Gate::Look::ask_occluder(float spare_m, IndexOf index_of, Hidden hidden) {
  const std::span asked(scratch_.asked_);
  if (viewer_.occluder == nullptr || asked.empty()) return;
  std::vector<Ball>& outlines = scratch_.outlines_;
  outlines.resize(std::max(outlines.size(), asked.size() + Occluder::batch));
  for (std::size_t i = 0; i < asked.size(); ++i) {
    outlines[i] = gate_.outlines_[index_of(asked[i])];
    outlines[i].radius_m += spare_m;
  }
  const Ball camera{sight_.camera().centre, sight_.camera().radius_m + spare_m};
  std::fill_n(&outlines[asked.size()], Occluder::batch, camera);

  for (std::size_t first = 0; first < asked.size(); first += Occluder::batch) {
    scratch_.ahead.step();
    const unsigned doubts = viewer_.occluder->may_hide(
        camera, std::span<const Ball, Occluder::batch>(&outlines[first], Occluder::batch));
    for_each_bit(
        doubts & lowest_bits(std::min(asked.size() - first, Occluder::batch)), [&](std::uint32_t lane) {
          scratch_.ahead.step();
          const std::uint32_t index = index_of(asked[first + lane]);
          Ball solid{};
          if (!viewer_.occluder->hides(camera, outlines[first + lane], solid) || body_at(index).addressed)
            return;
          if (solid.radius_m > 0) {
            view_.occluded_.add(index, solid);
          } else {
            view_.waiting_.push_back(index);
          }
          hidden(asked[first + lane]);
        });
  }
}

// Calls `shows` or `hidden` with each item.
template <typename IndexOf, typename Shows, typename Hidden>
void Gate::Look::ask_fog(std::span<const std::uint32_t> items, Test test, IndexOf index_of, Shows shows,
                         Hidden hidden) {
  std::array<const Body*, SlackLines::most> bodies;
  for (std::size_t first = 0; first < items.size(); first += bodies.size()) {
    const std::size_t count = std::min(items.size() - first, bodies.size());
    for (std::size_t i = 0; i < count; ++i) {
      bodies[i] = &body_at(index_of(items[first + i]));
      prefetch_line(*bodies[i]);
    }
    scratch_.ahead.step();
    const std::uint32_t through = sight_.gets_through(std::span(bodies).first(count), test);
    scratch_.ahead.step();
    for_each_bit(through, [&](std::uint32_t i) { shows(items[first + i]); });
    for_each_bit(~through & lowest_bits(count), [&](std::uint32_t i) { hidden(items[first + i]); });
  }
}

// Turns go by the view's own ids, so that hidden bodies have no say in whose turn it is.
void Gate::Look::list_turns() {
  scratch_.turns_.clear();
  const std::uint32_t round = view_.looks_ / round_ticks;
  for (std::uint32_t index = view_.looks_ % round_ticks; index < view_.blocks_.size(); index += round_ticks) {
    const Viewshed::Block& block = view_.blocks_[index];
    const std::uint32_t turn = round + index / round_ticks;
    const std::uint32_t every = view_.is_crowded() && block.pace != Pace::lively ? 2 : 1;
    if (turn % every != 0 || block.in_view == 0) continue;
    const unsigned occludable = turn / every % unpiloted_turns == 0 ? Viewshed::Block::full : block.piloted;
    scratch_.turns_.push_back({index, turn / every, occludable});
    for_each_id(index, block.in_view & occludable,
                [&](Id id) { prefetch_line(gate_.outlines_[body_of(id)]); });
  }
}

void Gate::Look::retest_for_fog() {
  std::vector<Id>& asked = scratch_.asked_;
  asked.clear();
  const auto ask_about = [&](std::size_t index) {
    const Viewshed::Block& block = view_.blocks_[index];
    if (!sight_.has_weather()) {
      for_each_id(index, block.in_view & block.screened, [&](Id id) { asked.push_back(id); });
      return;
    }
    for_each_id(index, block.in_view, [&](Id id) {
      if (sight_.may_be_fogged(body_at(body_of(id)))) asked.push_back(id);
    });
  };
  if (view_.is_crowded()) {
    for (const Turn& turn : scratch_.turns_) ask_about(turn.block);
  } else {
    for (std::size_t index = 0; index < view_.blocks_.size(); ++index) ask_about(index);
  }
  ask_fog(asked, Test::to_stay, [&](Id id) { return body_of(id); }, [](Id) {}, [&](Id id) { withhold(id); });
}

void Gate::Look::retest_for_occluder() {
  std::vector<Id>& asked = scratch_.asked_;
  asked.clear();
  for (const Turn& turn : scratch_.turns_) {
    const Viewshed::Block& block = view_.blocks_[turn.block];
    for_each_id(turn.block, block.in_view & block.piloted, [&](Id id) { asked.push_back(id); });
    for_each_id(turn.block, block.in_view & turn.occludable & ~block.piloted, [&](Id id) {
      if (is_occlusion_due(distance2(gate_.outlines_[body_of(id)].centre), turn.number)) asked.push_back(id);
    });
  }
  ask_occluder(sight_.spare_m(), [&](Id id) { return body_of(id); }, [&](Id id) { view_.depart(id); });
}

[[gnu::flatten]] FOGLINE_WIDE void Gate::Look::retest() {
  const bool has_fog = sight_.has_weather() || sight_.has_screens();
  if (!has_fog && viewer_.occluder == nullptr) return;
  list_turns();
  if (has_fog) retest_for_fog();
  if (viewer_.occluder != nullptr) retest_for_occluder();
}

// Leaves in `scratch_.asked_` those that are near enough, and that no fog hides.
void Gate::Look::pass_fog(std::span<const std::uint32_t> candidates) {
  const auto pass = [&](std::uint32_t index) { scratch_.asked_.push_back(index); };
  const auto wait = [&](std::uint32_t index) { view_.waiting_.push_back(index); };
  scratch_.asked_.clear();
  scratch_.in_fog_.clear();
  for (const std::uint32_t index : candidates) {
    const Body& body = body_at(index);
    if (body.owner == viewer_.id) continue;
    prefetch_line(gate_.outlines_[index]);
    if (!sight_.is_in_range(body, Test::to_enter) ||
        (worth_an_id_ != INFINITY && precedence(body) >= worth_an_id_)) {
      wait(index);
    } else {
      (sight_.may_be_fogged(body) ? scratch_.in_fog_ : scratch_.asked_).push_back(index);
    }
  }
  if (!sight_.trusts_weather() || (!scope_is_new_ && view_.looks_ % proving_ticks != 0)) {
    ask_fog(scratch_.in_fog_, Test::to_enter, std::identity(), pass, wait);
    return;
  }
  scratch_.fogged_.clear();
  ask_fog(scratch_.in_fog_, Test::to_enter, std::identity(), pass,
          [&](std::uint32_t index) { scratch_.fogged_.push_back(index); });
  ask_fog(scratch_.fogged_, Test::lasting, std::identity(), wait, [&](std::uint32_t index) {
    view_.fogged_.add(index, {body_at(index).position, Sight::leeway_m(body_at(index))});
  });
}

// Makes a newcomer of each body, unless it is too far or something hides it.
[[gnu::flatten]] FOGLINE_WIDE void Gate::Look::consider(std::span<const std::uint32_t> candidates) {
  if (candidates.empty()) return;
  pass_fog(candidates);
  ask_occluder(0, std::identity(), [](std::uint32_t& index) { index = Body::nobody; });
  for (const std::uint32_t index : scratch_.asked_) {
    if (index == Body::nobody) continue;
    // A positive float's bits sort as it does. Ties go by age, not by index: which slot a body has depends on
    // what else has come and gone.
    const Body& body = body_at(index);
    scratch_.newcomers_.push_back(
        {std::int64_t{std::bit_cast<std::int32_t>(precedence(body))} << 32 | body.serial, index});
  }
}

}  // namespace fogline
