// ChaCha20-Poly1305 under one key, with nonces laid out as Noise has them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/protocol/bits.hpp"
#include "common/protocol/keys.hpp"

namespace fogline {

struct Cipher {
  static constexpr std::size_t tag_bytes = 16;

  // Fills `sealed`, which is a tag longer than `plain`. `header` is authenticated, but not hidden or copied.
  // No nonce may ever be used twice.
  void seal(std::uint64_t nonce, Bytes header, Bytes plain, std::span<std::uint8_t> sealed) const;
  // Fills `plain`, which is a tag shorter than `sealed`, if all is authentic.
  [[nodiscard]] bool open(std::uint64_t nonce, Bytes header, Bytes sealed,
                          std::span<std::uint8_t> plain) const;

  Secret key{};
};

// What a finished handshake leaves each end with.
struct SessionKeys {
  Cipher sending;
  Cipher receiving;
  Digest handshake_hash{};
  PublicKey other_end{};
};

}  // namespace fogline
