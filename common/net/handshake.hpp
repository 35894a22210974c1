// The datagrams that open a connection: Noise's three messages, behind a cookie.
//
//   client                               server
//   Request  no cookie, first    ->
//                                <-      Retry  cookie     It keeps nothing, and says less than it heard.
//   Request  cookie, first       ->
//                                <-      Reply  second     The client checks the server's key.
//   Finish   cookie, third       ->
//                                <-      (sealed)
//
// The cookie shows that the client receives at its address, so forged addresses cost no key exchange. Only
// the client repeats itself: it sends its latest datagram until it hears the next.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "common/net/endpoint.hpp"
#include "common/net/noise.hpp"
#include "common/protocol/allowance.hpp"

namespace fogline {

// Both ends mix this in, so a handshake made for anything else fails.
inline constexpr std::string_view handshake_prologue = "Fogline";

using Cookie = std::array<std::uint8_t, 8>;

bool is_handshake(Bytes datagram);

struct Credentials {
  Secret identity = Secret::random();   // by default, one for this connection alone
  std::optional<Fingerprint> server{};  // if set, no other server is accepted or told who the player is
};

class ClientHandshake {
 public:
  explicit ClientHandshake(Credentials credentials);

  // What to send, and to repeat until there is an answer.
  Bytes datagram() const { return datagram_; }
  // Returns whether the handshake moved on.
  bool receive(Bytes datagram);

  // The key that the server proved, even if it was refused.
  const std::optional<Fingerprint>& server_key() const { return server_key_; }
  bool refused() const { return server_key_ && !keys_; }
  const std::optional<SessionKeys>& keys() const { return keys_; }

 private:
  Credentials credentials_;
  noise::Initiator noise_{handshake_prologue};
  Cookie cookie_{};
  std::vector<std::uint8_t> datagram_;
  std::optional<Fingerprint> server_key_;
  std::optional<SessionKeys> keys_;
};

class ServerHandshakes {
 public:
  struct Outcome {
    std::vector<std::uint8_t> reply{};
    std::optional<SessionKeys> keys{};  // of a handshake that has just finished
  };

  explicit ServerHandshakes(KeyPair key) : key_(std::move(key)) {}

  Outcome receive(Endpoint from, Bytes datagram, double now_s);
  void forget_unfinished(double now_s);

 private:
  struct Unfinished {
    PublicKey client_ephemeral;
    noise::Responder noise;
    double started_s;
  };

  Cookie keyed_hash(Endpoint from, std::int64_t period) const;
  bool is_proven(Endpoint from, const Cookie& cookie, double now_s) const;
  bool has_turn(Endpoint from, double now_s);
  Outcome answer(Endpoint from, const noise::First& first, double now_s);
  Outcome finish(Endpoint from, const noise::Third& third, double now_s);

  KeyPair key_;
  Secret cookie_key_ = Secret::random();
  // An exchange takes about 0.1 ms, so a flood gets a tenth of a core, in small pieces. This rate also bounds
  // how many can be unfinished.
  Allowance exchanges_{720, 32};
  std::vector<Allowance> senders_ = std::vector(1024, Allowance(40, 256));  // by a hash of the address
  std::map<Endpoint, Unfinished> unfinished_;
};

}  // namespace fogline
