// Proves a password without sending it: a keyed hash of the server's one-time challenge.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fogline {

using Digest = std::array<std::uint8_t, 32>;

struct Challenge {
  std::array<std::uint8_t, 16> salt{};
  Digest nonce{};
};

// The server's side. It stretches the password once, so checking a proof costs microseconds.
class Lock {
 public:
  explicit Lock(std::string_view password);

  Challenge challenge() const;
  bool opens(const Challenge& challenge, const Digest& proof) const;

 private:
  decltype(Challenge::salt) salt_{};
  Digest key_{};
};

Digest prove(const Challenge& challenge, std::string_view password);

// In constant time, for RCON, whose protocol sends the password itself.
bool same_secret(std::string_view a, std::string_view b);

// From the system's generator.
std::uint64_t secret_number();

}  // namespace fogline
