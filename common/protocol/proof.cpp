#include "common/protocol/proof.hpp"

#include <sodium.h>

#include <algorithm>
#include <chrono>
#include <new>

namespace fogline {
namespace {

Secret stretch(const std::string& password, const Salt& salt) {
  static_assert(sizeof salt == crypto_pwhash_SALTBYTES && sizeof(Secret) == crypto_auth_KEYBYTES);
  start_sodium();
  Secret key{};
  if (crypto_pwhash(key.data(), key.size(), password.data(), password.size(), salt.data(),
                    crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE, crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE,
                    crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::bad_alloc();
  }
  return key;
}

Digest digest(std::string_view text) {
  Digest sum{};
  crypto_generichash(sum.data(), sum.size(), reinterpret_cast<const unsigned char*>(text.data()), text.size(),
                     nullptr, 0);
  return sum;
}

}  // namespace

std::optional<Secret> Stretcher::key(const std::string& password, const Salt& salt) {
  if (busy()) return std::nullopt;
  if (!key_.valid() || password != password_ || salt != salt_) {
    password_ = password;
    salt_ = salt;
    key_ = std::async(launch_, stretch, password, salt);
  }
  return busy() ? std::nullopt : std::optional(key_.get());
}

bool Stretcher::busy() const {
  return key_.valid() && key_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
}

Digest prove(const Secret& key, Purpose purpose, const Digest& handshake_hash) {
  std::array<std::uint8_t, 1 + sizeof(Digest)> claim{static_cast<std::uint8_t>(purpose)};
  std::ranges::copy(handshake_hash, claim.begin() + 1);
  Digest proof{};
  crypto_auth(proof.data(), claim.data(), claim.size(), key.data());
  return proof;
}

void Lock::set(std::string_view password) {
  password_ = password;
  if (!is_set()) return;
  fill_randomly(salt_);
  stretcher_.key(password_, salt_);  // so that it is ready by the time that somebody asks
}

std::optional<bool> Lock::opens(const Digest& proof, const Digest& handshake_hash) {
  if (!is_set()) return false;
  const std::optional<Secret> key = stretcher_.key(password_, salt_);
  if (!key) return std::nullopt;
  return crypto_verify_32(proof.data(), prove(*key, purpose_, handshake_hash).data()) == 0;
}

bool same_secret(std::string_view a, std::string_view b) {
  start_sodium();
  return crypto_verify_32(digest(a).data(), digest(b).data()) == 0;
}

}  // namespace fogline
