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

}  // namespace
}  // namespace fogline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fogline {

HWY_EXPORT(mark_low_steps);

std::uint64_t low_steps(const TableLine& line, int first, int last) {
  return HWY_DYNAMIC_DISPATCH(mark_low_steps)(line, first, last);
}

}  // namespace fogline
#endif
