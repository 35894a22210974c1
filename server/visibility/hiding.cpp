// The steps of a look that ask what regional fog, screens and the occluder hide. Asking is dear, so what is
// hidden keeps a proof that is cheap to check, and what is in view is asked about only in its turn.
#include <algorithm>
#include <bit>

#include "server/visibility/look.hpp"
#include "server/visibility/prefetch.hpp"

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
constexpr std::uint32_t shrinking_ticks = 64;
constexpr std::size_t spare_proofs = 64;

bool is_occlusion_due(const Body& body, float distance2, std::uint32_t turn) {
  if (distance2 < long_line_m * long_line_m || body.piloted) return true;
  const auto lengths = static_cast<std::uint32_t>(std::min(std::sqrt(distance2) / long_line_m, 7.0f));
  return turn / unpiloted_turns % std::bit_ceil(lengths + 1) == 0;
}

}  // namespace

void Gate::Look::recall() {
  const Ball camera = sight_.camera();
  recall(view_.occluded_, [&](const Body& body, const Ball& solid) {
    return stands_between(solid, camera, body.position, Sight::outline_m(body));
  });
  recall(view_.fogged_, [](const Body& body, const Ball& fogged) {
    const vec3 moved = body.position - fogged.centre;
    return dot(moved, moved) <= fogged.radius_m * fogged.radius_m;
  });
}

template <typename Holds>
void Gate::Look::recall(std::vector<Viewshed::Proof>& proofs, Holds holds) {
  if (view_.looks_ % shrinking_ticks == 0 && proofs.capacity() > 4 * proofs.size() + spare_proofs)
    proofs.shrink_to_fit();
  std::uint8_t* const marks = scratch_.marks_.data();
  const Place* const places = places_;
  const std::span bodies = gate_.bodies_;
  for (std::size_t i = proofs.size(); i-- > 0;) {
    Viewshed::Proof& proof = proofs[i];
    std::uint8_t& mark = marks[places[proof.body + 1]];
    if (mark != 0 && holds(bodies[proof.body], proof.ball)) [[likely]] {
      mark = 0;
    } else {
      proof = proofs.back();
      proofs.pop_back();
    }
  }
}

// Only a screen that the viewer has, or is about to be sent, may count: a hidden one must change nothing.
void Gate::Look::count_screens() {
  const auto count = [&](std::uint32_t index) {
    if (body_at(index).density > 0) sight_.add_screen(body_at(index));
  };
  std::ranges::for_each(view_.screens_, count);
  // Their depths are summed, and the grid's order, which hidden bodies affect, would change the rounding.
  std::ranges::sort(scratch_.newcomers_, {}, &Newcomer::rank);
  std::ranges::for_each(scratch_.newcomers_, count, &Newcomer::body);
}

// Turns go by the view's own ids, so that hidden bodies have no say in whose turn it is.
void Gate::Look::retest() {
  const bool crowded = view_.is_crowded();
  const auto retest_for_fog = [&](std::size_t index) {
    const Viewshed::Block block = view_.blocks_[index];
    const unsigned screened = sight_.has_screens() ? block.screened : 0;
    for_each_id(index, block.in_view & (sight_.has_weather() ? Viewshed::Block::full : screened), [&](Id id) {
      if (!sight_.gets_through(body_at(view_.sightings_[id].body), Test::to_stay)) view_.depart(id);
    });
  };
  if (!crowded && (sight_.has_weather() || sight_.has_screens())) {
    for (std::size_t index = 0; index < view_.blocks_.size(); ++index) retest_for_fog(index);
  }

  const std::uint32_t round = view_.looks_ / round_ticks;
  for (std::size_t index = view_.looks_ % round_ticks; index < view_.blocks_.size(); index += round_ticks) {
    const Viewshed::Block& block = view_.blocks_[index];
    std::uint32_t turn = round + index / round_ticks;
    if (crowded && block.pace != Pace::lively) {
      if (turn % 2 != 0) continue;
      turn /= 2;
    }
    if (crowded) retest_for_fog(index);
    if (viewer_.occluder == nullptr) continue;
    const unsigned ids =
        block.in_view & (turn % unpiloted_turns == 0 ? Viewshed::Block::full : block.piloted);
    for_each_id(index, ids, [&](Id id) { prefetch_line(body_at(view_.sightings_[id].body)); });
    for_each_id(index, ids, [&](Id id) {
      const Body& body = body_at(view_.sightings_[id].body);
      if (is_occlusion_due(body, distance2(body), turn) &&
          is_occluded(view_.sightings_[id].body, Test::to_stay))
        view_.depart(id);
    });
  }
}

bool Gate::Look::is_occluded(std::uint32_t index, Test test) {
  Ball solid{};
  if (!sight_.is_occluded(body_at(index), test, solid)) return false;
  if (solid.radius_m > 0) view_.occluded_.push_back({index, solid});
  return true;
}

// Makes a newcomer of a body, unless it is too far or something hides it.
void Gate::Look::consider(std::uint32_t index) {
  const Body& body = body_at(index);
  const float order = precedence(body);
  if (body.owner == viewer_.id || order >= worth_an_id_ || !sight_.is_in_range(body, Test::to_enter)) return;
  if (!sight_.gets_through(body, Test::to_enter)) {
    const bool is_proving = scope_is_new_ || view_.looks_ % proving_ticks == 0;
    if (is_proving && sight_.trusts_weather() && !sight_.gets_through(body, Test::lasting))
      view_.fogged_.push_back({index, {body.position, Sight::leeway_m(body)}});
    return;
  }
  if (is_occluded(index, Test::to_enter)) return;
  // A positive float's bits sort as it does. Ties go by age, not by index: which slot a body has depends on
  // what else has come and gone.
  scratch_.newcomers_.push_back(
      {std::uint64_t{std::bit_cast<std::uint32_t>(order)} << 32 | body.serial, index});
}

}  // namespace fogline
