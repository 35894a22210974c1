// The step of a look that goes over what was hidden a tick ago. Asking again is dear, so what has a proof
// that still holds is left alone.
#include <algorithm>
#include <bit>

#include "server/visibility/lanes.hpp"
#include "server/visibility/look.hpp"

namespace fogline {
namespace {

template <typename T>
void shrink_now_and_then(std::vector<T>& list, std::uint32_t looks) {
  constexpr std::uint32_t every_looks = 64;
  constexpr std::size_t spare = 64;
  if (looks % every_looks == 0 && list.capacity() > 4 * list.size() + spare) list.shrink_to_fit();
}

}  // namespace

[[gnu::flatten]] FOGLINE_WIDE void Gate::Look::recall() {
  for (const std::uint32_t index : view_.waiting_) {
    if (scratch_.marks_[index + 1] != 0) continue;
    prefetch_line(body_at(index));
    scratch_.candidates_.push_back(index);
  }
  shrink_now_and_then(view_.waiting_, view_.looks_);
  view_.waiting_.clear();

  recall(view_.occluded_, occluder_is_new_, [camera = sight_.camera()](const Ball& body, const Ball& solid) {
    return stands_between(solid, camera, body.centre, body.radius_m);
  });
  recall(view_.fogged_, scope_is_new_, [](const Ball& body, const Ball& fogged) {
    const vec3 moved = body.centre - fogged.centre;
    return dot(moved, moved) <= fogged.radius_m * fogged.radius_m;
  });
}

// From the end, so that the last proof can take the place of one that fails.
template <typename Holds>
void Gate::Look::recall(Viewshed::Proofs& proofs, bool are_stale, Holds holds) {
  constexpr std::size_t lanes = 8;
  shrink_now_and_then(proofs.bodies, view_.looks_);
  shrink_now_and_then(proofs.balls, view_.looks_);
  std::size_t size = proofs.bodies.size();
  if (size == 0) return;
  const std::size_t padded = (size + lanes - 1) / lanes * lanes;
  proofs.resize(padded);
  const std::uint8_t* const marks = scratch_.marks_.data() + 1;
  const Ball* const by_body = gate_.outlines_.data();
  std::uint32_t* const bodies = proofs.bodies.data();
  Ball* const balls = proofs.balls.data();
  for (std::size_t first = padded; first > 0;) {
    first -= lanes;
    scratch_.ahead.step();
    std::array<Ball, lanes> outlines;
    unsigned failed = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < lanes; ++i) {
      outlines[i] = by_body[bodies[first + i]];
      failed |= unsigned{marks[bodies[first + i]]} << i;
    }
    for (std::size_t i = 0; i < lanes; ++i)  // compilers vectorise this
      failed |= ~all_bits_if(holds(outlines[i], balls[first + i])) & lane_bits[i];
    failed |= all_bits_if(are_stale);
    for (failed &= lowest_bits(std::min(size - first, lanes)); failed != 0;
         failed ^= std::bit_floor(failed)) {
      const std::size_t i = first + std::bit_width(failed) - 1;
      if (marks[bodies[i]] == 0) scratch_.candidates_.push_back(bodies[i]);
      --size;
      bodies[i] = bodies[size];
      balls[i] = balls[size];
    }
  }
  proofs.resize(size);
}

}  // namespace fogline
