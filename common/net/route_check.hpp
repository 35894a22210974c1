// Follows a client whose address or port changes, as it does behind a home router.
//
// An authentic datagram from a new place shows only who wrote it: the client could have forged the address to
// aim its snapshots at a stranger. So the server sends a secret token there, and moves once it is echoed.
#pragma once

#include <cstdint>
#include <optional>

#include "common/net/endpoint.hpp"
#include "common/protocol/keys.hpp"

namespace fogline {

class RouteCheck {
 public:
  explicit RouteCheck(Route route) : proven_(route), claimed_(route) {}

  const Route& route() const { return proven_; }

  // Call it only for the newest datagram, since a late one says nothing about where the client is now.
  // Returns a token to send to `from`, when one is due.
  std::optional<std::uint64_t> heard_from(const Route& from, double now_s) {
    if (from == proven_ || now_s < next_probe_s_) return std::nullopt;
    next_probe_s_ = now_s + probe_every_s;
    if (!token_ || from != claimed_) token_ = secret_number();
    claimed_ = from;
    return token_;
  }

  // Returns whether the route has changed.
  bool echoed(std::uint64_t token) {
    if (token != token_) return false;
    token_.reset();
    proven_ = claimed_;
    return true;
  }

 private:
  static constexpr double probe_every_s = 0.1;

  Route proven_;
  Route claimed_;
  std::optional<std::uint64_t> token_;
  double next_probe_s_ = 0;
};

}  // namespace fogline
