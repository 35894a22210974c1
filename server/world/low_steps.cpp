// Highway compiles this file once for each instruction set, and picks the best when it first runs.
#include "server/world/low_steps.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/world/low_steps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fogline::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::uint64_t mark_low_steps(const TableLine& line, int first, int last) {
  constexpr hn::CappedTag<std::int32_t, 16> ints;
  const int count = std::min(last - first + 1, TableLine::most_steps);
  std::uint64_t low = 0;
  for (int done = 0; done < count; done += static_cast<int>(hn::Lanes(ints))) {
    const auto steps = hn::Min(hn::Add(hn::Iota(ints, 0), hn::Set(ints, first + done)), hn::Set(ints, last));
    const auto along = [&](int axis) HWY_ATTR {
      return hn::ShiftRight<TableLine::fraction_bits>(
          hn::Add(hn::Set(ints, line.start[axis]), hn::Mul(hn::Set(ints, line.stride[axis]), steps)));
    };
    const auto heights =
        hn::GatherIndex(ints, line.heights, hn::Add(hn::Mul(along(1), hn::Set(ints, line.side)), along(0)));
    std::array<std::uint8_t, sizeof low> bits{};
    hn::StoreMaskBits(ints, hn::Not(hn::Lt(heights, along(2))), bits.data());
    low |= (std::uint64_t{bits[0]} | (hn::MaxLanes(ints) > 8 ? std::uint64_t{bits[1]} << 8 : 0)) << done;
  }
  return low & ~std::uint64_t{0} >> (TableLine::most_steps - count);
}

// A lane for each line. Each is cut into pieces that are under two cells long, so that the height at a
// piece's middle covers it all. A line that is done repeats its last piece, so none has a say in another's
// answer.
unsigned mark_low_lines(const WideTable& table, const Ball& eye, const Ball* bodies) {
  static_assert(sizeof(Ball) == 4 * sizeof(float));
  constexpr float longest_piece = 1.75f;  // which leaves room for how a long walk's fixed point strays
  constexpr hn::CappedTag<float, Occluder::batch> floats;
  constexpr hn::RebindToSigned<decltype(floats)> ints;
  const auto all = [&](float value) HWY_ATTR { return hn::Set(floats, value); };
  const auto in_cells = [&](auto metres) HWY_ATTR {
    const auto cells = hn::Add(hn::Mul(metres, all(table.cells_per_m)), all(table.middle));
    return hn::Min(hn::Max(cells, all(0.01f)), all(static_cast<float>(table.side) - 0.01f));
  };
  const auto eye_x = in_cells(all(eye.centre.x));
  const auto eye_z = in_cells(all(eye.centre.z));
  const auto eye_top_m = all(eye.centre.y + eye.radius_m);
  unsigned low = 0;
  for (std::size_t first = 0; first < Occluder::batch; first += hn::Lanes(floats)) {
    hn::Vec<decltype(floats)> x, y, z, radius_m;  // NOLINT(readability-isolate-declaration): loaded together
    hn::LoadInterleaved4(floats, &bodies[first].centre.x, x, y, z, radius_m);
    x = hn::Sub(in_cells(x), eye_x);
    z = hn::Sub(in_cells(z), eye_z);
    const auto last = hn::Floor(hn::Mul(hn::Max(hn::Abs(x), hn::Abs(z)), all(1 / longest_piece)));
    const auto share = hn::Div(all(1), hn::Add(last, all(1)));
    x = hn::Mul(x, share);
    z = hn::Mul(z, share);
    const auto rise_m = hn::Mul(hn::Sub(hn::Add(y, radius_m), eye_top_m), share);
    const auto lower_end_m = hn::Sub(eye_top_m, hn::Mul(hn::Abs(rise_m), all(0.5f)));
    const auto last_middle = hn::Add(last, all(0.5f));

    auto deepest_m = all(-1);
    auto middle = all(0.5f);
    for (int left = static_cast<int>(hn::GetLane(hn::MaxOfLanes(floats, last))); left >= 0; --left) {
      const auto column = hn::ConvertTo(ints, hn::Add(eye_x, hn::Mul(x, middle)));
      const auto row = hn::ConvertTo(ints, hn::Add(eye_z, hn::Mul(z, middle)));
      const auto top_m =
          hn::GatherIndex(floats, table.heights_m, hn::Add(hn::Mul(row, hn::Set(ints, table.side)), column));
      deepest_m = hn::Max(deepest_m, hn::Sub(top_m, hn::Add(lower_end_m, hn::Mul(rise_m, middle))));
      middle = hn::Min(hn::Add(middle, all(1)), last_middle);
    }
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, hn::Gt(deepest_m, all(-1)), bits.data());
    low |= unsigned{bits[0]} << first;
  }
  return low;
}

}  // namespace
}  // namespace fogline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fogline {

HWY_EXPORT(mark_low_steps);
HWY_EXPORT(mark_low_lines);

unsigned low_lines(const WideTable& table, const Ball& eye, std::span<const Ball, Occluder::batch> bodies) {
  return HWY_DYNAMIC_DISPATCH(mark_low_lines)(table, eye, bodies.data());
}

std::uint64_t low_steps(const TableLine& line, int first, int last) {
  return HWY_DYNAMIC_DISPATCH(mark_low_steps)(line, first, last);
}

}  // namespace fogline
#endif
