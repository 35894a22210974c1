// Seeded matches among bots that show whether the tools and the modes make a game. docs/balance.md has the
// method.
#pragma once

#include <string>

#include "common/base/result.hpp"

namespace fogline {

struct BalanceOptions {
  std::string only;
  int rounds = 100;
  int seed = 1;
};

// A line of JSON for each figure.
Result<> print_balance(const BalanceOptions& options);

}  // namespace fogline
