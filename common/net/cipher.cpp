#include "common/net/cipher.hpp"

#include <sodium.h>

#include <array>
#include <cassert>
#include <cstring>

namespace fogline {
namespace {

// Four zero bytes, and then the counter, least significant byte first.
auto nonce_bytes(std::uint64_t nonce) {
  std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> bytes{};
  std::memcpy(&bytes[4], &nonce, sizeof nonce);
  return bytes;
}

}  // namespace

void Cipher::seal(std::uint64_t nonce, Bytes header, Bytes plain, std::span<std::uint8_t> sealed) const {
  assert(sealed.size() == plain.size() + tag_bytes);
  crypto_aead_chacha20poly1305_ietf_encrypt(sealed.data(), nullptr, plain.data(), plain.size(), header.data(),
                                            header.size(), nullptr, nonce_bytes(nonce).data(), key.data());
}

bool Cipher::open(std::uint64_t nonce, Bytes header, Bytes sealed, std::span<std::uint8_t> plain) const {
  assert(sealed.size() == plain.size() + tag_bytes);
  return crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                   sealed.size(), header.data(), header.size(),
                                                   nonce_bytes(nonce).data(), key.data()) == 0;
}

}  // namespace fogline
