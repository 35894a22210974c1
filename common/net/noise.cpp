#include "common/net/noise.hpp"

#include <sodium.h>

#include <algorithm>
#include <cassert>
#include <initializer_list>
#include <tuple>
#include <utility>

#include "common/net/bytes.hpp"

namespace fogline::noise {
namespace {

constexpr std::string_view protocol_name = "Noise_XX_25519_ChaChaPoly_SHA256";
static_assert(protocol_name.size() == sizeof(Digest), "a name of this length is the first hash as it stands");

Secret hmac(const Secret& key, std::initializer_list<Bytes> parts) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  for (const Bytes part : parts) crypto_auth_hmacsha256_update(&state, part.data(), part.size());
  Secret result{};
  crypto_auth_hmacsha256_final(&state, result.data());
  return result;
}

// HKDF with two outputs. libsodium has its own only from 1.0.19.
std::pair<Secret, Secret> hkdf(const Secret& chaining_key, Bytes material) {
  const Secret key = hmac(chaining_key, {material});
  const Secret first = hmac(key, {bytes_of("\x01")});
  return {first, hmac(key, {first, bytes_of("\x02")})};
}

// Before there is a key, a payload goes into the hash as it is, even an empty one.
void mix_first(SymmetricState& state, const First& first) {
  state.mix_hash(first.e);
  state.mix_hash({});
}

}  // namespace

SymmetricState::SymmetricState(std::string_view prologue) {
  std::ranges::copy(protocol_name, hash_.begin());
  std::ranges::copy(hash_, chaining_key_.begin());
  mix_hash(bytes_of(prologue));
}

void SymmetricState::mix_hash(Bytes data) {
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  crypto_hash_sha256_update(&state, hash_.data(), hash_.size());
  crypto_hash_sha256_update(&state, data.data(), data.size());
  crypto_hash_sha256_final(&state, hash_.data());
}

bool SymmetricState::mix_key(const KeyPair& own, const PublicKey& other) {
  Secret shared{};
  if (crypto_scalarmult(shared.data(), own.secret.data(), other.data()) != 0) return false;
  std::tie(chaining_key_, cipher_.key) = hkdf(chaining_key_, shared);
  nonce_ = 0;
  return true;
}

void SymmetricState::encrypt_and_hash(Bytes plain, std::span<std::uint8_t> sealed) {
  cipher_.seal(nonce_++, hash_, plain, sealed);
  mix_hash(sealed);
}

bool SymmetricState::decrypt_and_hash(Bytes sealed, std::span<std::uint8_t> plain) {
  if (!cipher_.open(nonce_++, hash_, sealed, plain)) return false;
  mix_hash(sealed);
  return true;
}

SessionKeys SymmetricState::split(const PublicKey& other_end) const {
  const auto [to_responder, to_initiator] = hkdf(chaining_key_, {});
  return {{to_responder}, {to_initiator}, hash_, other_end};
}

// -> e
Initiator::Initiator(std::string_view prologue) : state_(prologue) {
  mix_first(state_, first());
}

// <- e, ee, s, es
std::optional<Responder> Responder::answer(std::string_view prologue, const KeyPair& own,
                                           const First& first) {
  Responder responder(prologue);
  SymmetricState& state = responder.state_;
  Second& second = responder.second_;
  mix_first(state, first);
  second.e = responder.ephemeral_.public_key;
  state.mix_hash(second.e);
  if (!state.mix_key(responder.ephemeral_, first.e)) return std::nullopt;
  state.encrypt_and_hash(own.public_key, second.s);
  if (!state.mix_key(own, first.e)) return std::nullopt;
  state.encrypt_and_hash({}, second.tag);
  return responder;
}

std::optional<PublicKey> Initiator::read(const Second& second) {
  SymmetricState state = state_;
  PublicKey other{};
  state.mix_hash(second.e);
  if (!state.mix_key(ephemeral_, second.e) || !state.decrypt_and_hash(second.s, other) ||
      !state.mix_key(ephemeral_, other) || !state.decrypt_and_hash(second.tag, {})) {
    return std::nullopt;
  }
  state_ = state;
  other_ephemeral_ = second.e;
  other_ = other;
  return other;
}

// -> s, se
Initiator::Finished Initiator::finish(const KeyPair& own) {
  Third third{};
  state_.encrypt_and_hash(own.public_key, third.s);
  [[maybe_unused]] const bool strong = state_.mix_key(own, other_ephemeral_);
  assert(strong);  // `read` has used this key already
  state_.encrypt_and_hash({}, third.tag);
  return {third, state_.split(other_)};
}

std::optional<SessionKeys> Responder::finish(const Third& third) const {
  SymmetricState state = state_;
  PublicKey other{};
  if (!state.decrypt_and_hash(third.s, other) || !state.mix_key(ephemeral_, other) ||
      !state.decrypt_and_hash(third.tag, {})) {
    return std::nullopt;
  }
  SessionKeys keys = state.split(other);
  std::swap(keys.sending, keys.receiving);
  return keys;
}

}  // namespace fogline::noise
