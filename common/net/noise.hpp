// Noise_XX_25519_ChaChaPoly_SHA256, from the Noise Protocol Framework, with empty payloads:
//
//   -> e                 Each end makes a key for this connection alone, e, and has a lasting one, s.
//   <- e, ee, s, es      A single letter sends a public key. Two letters mix in the secret that the
//   -> s, se             initiator's key of the first kind shares with the responder's of the second.
//
// So the server proves its key before the client shows its own, and neither is sent in the clear. A message
// that fails changes nothing, since anyone can send a datagram and the real one may still come.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/net/cipher.hpp"

namespace fogline::noise {

using Tag = std::array<std::uint8_t, Cipher::tag_bytes>;
using HiddenKey = std::array<std::uint8_t, sizeof(PublicKey) + sizeof(Tag)>;

// The messages, as they cross the wire. The last tag of each seals its empty payload.
struct First {
  PublicKey e;
};
struct Second {
  PublicKey e;
  HiddenKey s;
  Tag tag;
};
struct Third {
  HiddenKey s;
  Tag tag;
};

// The specification's SymmetricState, under its names: a hash of all that was said, and a key made from all
// the secrets so far.
class SymmetricState {
 public:
  explicit SymmetricState(std::string_view prologue);

  void mix_hash(Bytes data);
  // MixKey(DH(own, other)). It fails for a weak public key, whose shared secret anyone would know.
  [[nodiscard]] bool mix_key(const KeyPair& own, const PublicKey& other);
  void encrypt_and_hash(Bytes plain, std::span<std::uint8_t> sealed);
  [[nodiscard]] bool decrypt_and_hash(Bytes sealed, std::span<std::uint8_t> plain);
  // The keys as the initiator uses them.
  SessionKeys split(const PublicKey& other_end) const;

 private:
  Secret chaining_key_{};
  Digest hash_{};
  Cipher cipher_;
  std::uint64_t nonce_ = 0;
};

class Initiator {
 public:
  struct Finished {
    Third third;
    SessionKeys keys;
  };

  explicit Initiator(std::string_view prologue);

  First first() const { return {ephemeral_.public_key}; }
  // Returns the responder's key, if the message proves it.
  std::optional<PublicKey> read(const Second& second);
  // Call it once, after a `read` that succeeded.
  Finished finish(const KeyPair& own);

 private:
  SymmetricState state_;
  KeyPair ephemeral_;
  PublicKey other_ephemeral_{};
  PublicKey other_{};
};

class Responder {
 public:
  static std::optional<Responder> answer(std::string_view prologue, const KeyPair& own, const First& first);

  const Second& second() const { return second_; }
  std::optional<SessionKeys> finish(const Third& third) const;

 private:
  explicit Responder(std::string_view prologue) : state_(prologue) {}

  SymmetricState state_;
  KeyPair ephemeral_;
  Second second_{};
};

}  // namespace fogline::noise
