// Proves a password without sending it, for one connection and one purpose.
#pragma once

#include <array>
#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/keys.hpp"

namespace fogline {

using Salt = std::array<std::uint8_t, 16>;

// Turns passwords into keys with Argon2id, which takes 64 MiB and a few ticks, so that guessing is costly. It
// works on one at a time, off the caller's thread unless `launch` is deferred, and remembers the last.
class Stretcher {
 public:
  explicit Stretcher(std::launch launch = std::launch::async) : launch_(launch) {}

  // Never waits. Ask again until there is a key.
  std::optional<Secret> key(const std::string& password, const Salt& salt);

 private:
  bool busy() const;

  std::launch launch_;
  std::string password_;
  Salt salt_{};
  std::shared_future<Secret> key_;
};

enum class Purpose : std::uint8_t { join, login };

// A false server that passes a proof on gains nothing: its own connection to the real one has another hash.
Digest prove(const Secret& key, Purpose purpose, const Digest& handshake_hash);

// The server's side of one password.
class Lock {
 public:
  Lock(Purpose purpose, std::launch launch) : purpose_(purpose), stretcher_(launch) {}

  // An empty password removes the lock. The old one stops working at once.
  void set(std::string_view password);
  bool is_set() const { return !password_.empty(); }
  const Salt& salt() const { return salt_; }

  // Nothing while the password is still being stretched. After that, a check takes microseconds.
  std::optional<bool> opens(const Digest& proof, const Digest& handshake_hash);

 private:
  Purpose purpose_;
  Stretcher stretcher_;
  std::string password_;
  Salt salt_{};
};

// In constant time, for RCON, whose protocol sends the password itself.
bool same_secret(std::string_view a, std::string_view b);

}  // namespace fogline
