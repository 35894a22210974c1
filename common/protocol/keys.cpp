#include "common/protocol/keys.hpp"

#include <sodium.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "common/base/text.hpp"

namespace fogline {

Secret Secret::random() {
  Secret secret{};
  fill_randomly(secret);
  return secret;
}

Secret::~Secret() {
  sodium_memzero(data(), size());
}

KeyPair::KeyPair(const Secret& chosen) : secret(chosen) {
  start_sodium();
  crypto_scalarmult_base(public_key.data(), secret.data());
}

KeyPair player_key(const Secret& identity, const PublicKey& server) {
  Secret derived{};
  crypto_auth_hmacsha256(derived.data(), server.data(), server.size(), identity.data());
  return KeyPair(derived);
}

Fingerprint Fingerprint::of(const PublicKey& key) {
  Digest sum{};
  crypto_hash_sha256(sum.data(), key.data(), key.size());
  Fingerprint fingerprint;
  std::copy_n(sum.begin(), fingerprint.bytes.size(), fingerprint.bytes.begin());
  return fingerprint;
}

Result<Fingerprint> Fingerprint::parse(std::string_view text) {
  Fingerprint fingerprint;
  if (from_hex(text, fingerprint.bytes)) return fingerprint;
  return fail("'{}' is not a fingerprint, which has 32 hexadecimal digits", printable(text, 40));
}

std::string Fingerprint::text() const {
  return to_hex(bytes);
}

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

bool from_hex(std::string_view text, std::span<std::uint8_t> bytes) {
  return text.size() == 2 * bytes.size() &&
         sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) == 0;
}

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

void fill_randomly(std::span<std::uint8_t> bytes) {
  start_sodium();
  randombytes_buf(bytes.data(), bytes.size());
}

std::uint64_t secret_number() {
  std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
  fill_randomly(bytes);
  return std::bit_cast<std::uint64_t>(bytes);
}

}  // namespace fogline
