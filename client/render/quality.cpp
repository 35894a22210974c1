#include "client/render/quality.hpp"

#include <algorithm>
#include <initializer_list>

#include "common/base/text.hpp"

namespace fogline {

Quality default_quality(std::string_view device) {
  const std::string name = lower_case(device);
  const auto names_any = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return name.find(word) != std::string::npos; });
  };
  if (names_any({"llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render"})) {
    return Quality::low;
  }
  if (names_any({"nvidia", "geforce", "radeon rx", "radeon pro", "arc(tm) a", "apple m"}))
    return Quality::high;
  return Quality::medium;
}

Detail detail_of(Quality quality) {
  constexpr std::array<Detail, 3> levels{{
      {0, 52, 900, 280, 160, 18, 20, 16, 8, false, 1.0f / 3, 6},
      {2, 96, 1'500, 500, 450, 10, 200, 64, 32, true, 0.5f, 9},
      {4, 170, 2'400, 900, 800, 6, 600, 160, 96, true, 0.625f, 14},
  }};
  return levels[static_cast<std::size_t>(quality)];
}

}  // namespace fogline
