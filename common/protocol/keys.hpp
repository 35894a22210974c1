// The keys by which servers and players know each other, and the fingerprints that people see of them.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace fogline {

using Digest = std::array<std::uint8_t, 32>;
using PublicKey = std::array<std::uint8_t, 32>;

// Wiped when it goes, so that a past connection's keys do not linger in freed memory.
struct Secret : std::array<std::uint8_t, 32> {
  static Secret random();
  ~Secret();
};

// For X25519.
struct KeyPair {
  explicit KeyPair(const Secret& chosen = Secret::random());

  Secret secret;
  PublicKey public_key{};
};

// The key that a player shows to one server. Without `identity`, nobody can tell that two are one player's.
KeyPair player_key(const Secret& identity, const PublicKey& server);

// The first half of a public key's SHA-256.
struct Fingerprint {
  std::array<std::uint8_t, 16> bytes{};

  static Fingerprint of(const PublicKey& key);
  static Result<Fingerprint> parse(std::string_view text);
  std::string text() const;

  auto operator<=>(const Fingerprint&) const = default;
};

std::string to_hex(std::span<const std::uint8_t> bytes);
// Whether the text fills `bytes` exactly.
bool from_hex(std::string_view text, std::span<std::uint8_t> bytes);

// Whoever calls libsodium calls this first, unless they already hold a key.
void start_sodium();

// From the system's generator.
void fill_randomly(std::span<std::uint8_t> bytes);
std::uint64_t secret_number();

}  // namespace fogline
