#include "common/protocol/proof.hpp"

#include <sodium.h>

#include <new>
#include <stdexcept>

namespace fogline {
namespace {

// Argon2id makes guessing from a recorded exchange costly. These limits keep it inside one tick.
constexpr unsigned stretch_passes = 2;
constexpr std::size_t stretch_bytes = 12 << 20;

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

Digest stretch(std::string_view password, const decltype(Challenge::salt)& salt) {
  static_assert(sizeof salt == crypto_pwhash_SALTBYTES && sizeof(Digest) == crypto_auth_KEYBYTES);
  Digest key{};
  if (crypto_pwhash(key.data(), key.size(), password.empty() ? "" : password.data(), password.size(),
                    salt.data(), stretch_passes, stretch_bytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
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

Lock::Lock(std::string_view password) {
  start_sodium();
  randombytes_buf(salt_.data(), salt_.size());
  key_ = stretch(password, salt_);
}

Challenge Lock::challenge() const {
  Challenge challenge{.salt = salt_};
  randombytes_buf(challenge.nonce.data(), challenge.nonce.size());
  return challenge;
}

bool Lock::opens(const Challenge& challenge, const Digest& proof) const {
  return crypto_auth_verify(proof.data(), challenge.nonce.data(), challenge.nonce.size(), key_.data()) == 0;
}

Digest prove(const Challenge& challenge, std::string_view password) {
  start_sodium();
  Digest proof{};
  crypto_auth(proof.data(), challenge.nonce.data(), challenge.nonce.size(),
              stretch(password, challenge.salt).data());
  return proof;
}

bool same_secret(std::string_view a, std::string_view b) {
  start_sodium();
  return crypto_verify_32(digest(a).data(), digest(b).data()) == 0;
}

std::uint64_t secret_number() {
  start_sodium();
  std::uint64_t number = 0;
  randombytes_buf(&number, sizeof number);
  return number;
}

}  // namespace fogline
