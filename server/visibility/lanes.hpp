// Sets of up to 32 things, as the bits of a word, and what lets loops that make them be vectorised.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace fogline {

// Bit N alone, for each N. A loop that gathers its verdicts into one word reads these, where shifting would
// keep it from being vectorised.
inline constexpr auto lane_bits = [] {
  std::array<std::uint32_t, 32> bits{};
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = 1U << i;
  return bits;
}();

constexpr std::uint32_t all_bits_if(bool condition) {
  return 0U - static_cast<std::uint32_t>(condition);
}

constexpr std::uint32_t lowest_bits(std::size_t count) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

// Calls `visit(N)` for each bit N that is set.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_bit(std::uint32_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

}  // namespace fogline
