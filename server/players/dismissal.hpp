// Why a connection ends, or is refused.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace fogline {

enum class Cause : std::uint8_t {
  left,
  timeout,
  replaced,
  kicked,
  banned,
  idle,
  full,
  address_limit,
  password,
  protocol,
  shutdown,
};

// As the match log and the metrics spell them.
inline constexpr std::array<std::string_view, 11> cause_names{
    "left", "timeout",       "replaced", "kicked",   "banned",  "idle",
    "full", "address_limit", "password", "protocol", "shutdown"};

struct Dismissal {
  Cause cause;
  std::string message;  // for the player
};

}  // namespace fogline
