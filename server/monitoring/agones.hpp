// One match as an Agones GameServer: ready, allocated, played, and shut down.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "server/admin/addon.hpp"
#include "server/admin/rotation.hpp"

namespace fogline {

class Sidecar;

// From AGONES_SDK_HTTP_PORT, or the usual one.
Result<std::uint16_t> agones_port();

// When an allocated server has done its job. Times are in seconds on any one clock.
class MatchLife {
 public:
  static constexpr double wait_for_first_s = 300;
  static constexpr double wait_for_return_s = 30;  // for a last player whose game or link has failed

  explicit MatchLife(double allocated_s) : give_up_s_(allocated_s + wait_for_first_s) {}

  void round_ended() { over_ = true; }
  // Call every tick. A match that everyone has left, or that nobody came to, is over too.
  bool is_done(bool empty, double now_s) {
    if (!empty) give_up_s_ = now_s + wait_for_return_s;
    return empty && (over_ || now_s >= give_up_s_);
  }

 private:
  double give_up_s_;
  bool over_ = false;
};

class Agones : public Addon {
 public:
  Agones(Server& server, Rotation& rotation, std::uint16_t sidecar_port);
  ~Agones() override;

  Result<> open() override;
  void after_tick(double cost_s) override;

 private:
  void follow_allocation();
  void log(std::string_view message) const { server_.connections.transport().log(message); }

  Server& server_;
  Rotation& rotation_;
  std::uint16_t sidecar_port_;
  std::unique_ptr<Sidecar> sidecar_;
  std::optional<MatchSetup> allocated_;
  std::optional<MatchLife> life_;  // from when the allocated match has loaded
  bool done_ = false;
};

}  // namespace fogline
