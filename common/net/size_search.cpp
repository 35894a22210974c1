#include "common/net/size_search.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace fogline {
namespace {

constexpr std::array<std::size_t, 4> sizes{narrowest_path_bytes, 800, 1000, max_datagram_bytes};
constexpr int most_tries = 4;
constexpr double rest_s = 3;        // short enough to find a narrowing before either end gives up
constexpr int checks_per_hope = 5;  // on a narrow path, only one check in so many looks for a wider one

}  // namespace

void SizeSearch::echoed(std::uint64_t token) {
  if (std::ranges::count(sizes, token) > 0) passed_bytes_ = std::max<std::size_t>(passed_bytes_, token);
}

bool SizeSearch::advance(double now_s, double round_trip_s, const std::function<void(std::size_t)>& probe) {
  if (!is_due(now_s)) return false;
  if (tries_ == 0) {
    hoped_bytes_ = ++checks_ % checks_per_hope == 0 ? sizes.back() : path_bytes_;
    passed_bytes_ = 0;
  } else if (passed_bytes_ >= hoped_bytes_ || tries_ == most_tries) {
    tries_ = 0;
    size_matters_ = false;
    next_s_ = now_s + rest_s;
    return passed_bytes_ > 0 && std::exchange(path_bytes_, passed_bytes_) != passed_bytes_;
  }
  for (const std::size_t size : sizes) {
    if (size == hoped_bytes_ || (tries_ > 0 && size > passed_bytes_ && size < hoped_bytes_)) probe(size);
  }
  ++tries_;
  next_s_ = now_s + std::clamp(1.25 * round_trip_s, 0.2, 1.0);
  return false;
}

}  // namespace fogline
