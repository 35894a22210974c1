// Each parser that the project wrote, set up to be fed arbitrary bytes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fogline {

struct FuzzTarget {
  std::string_view name;
  // Throws if the input broke a rule. Returns whether it was understood, which every seed must be.
  bool (*run)(std::string_view input);
  std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> fuzz_targets();

void require(bool holds, const char* rule);

}  // namespace fogline
