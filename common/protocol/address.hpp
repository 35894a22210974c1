// An IPv4 address, as bans and limits need it.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace fogline {

struct Address {
  std::array<std::uint8_t, 4> octets{};

  static Result<Address> parse(std::string_view text);
  std::string text() const;
  bool is_loopback() const { return octets[0] == 127; }

  auto operator<=>(const Address&) const = default;
};

inline constexpr Address loopback{{127, 0, 0, 1}};

}  // namespace fogline
