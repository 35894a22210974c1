// A session on a socket of its own, which flies without terrain and so without prediction.
#pragma once

#include <functional>
#include <optional>

#include "client/core/session.hpp"
#include "client/core/tick_clock.hpp"
#include "common/net/uplink.hpp"

namespace fogline {

class ProbeClient {
 public:
  ProbeClient(Uplink opened, Identity identity);

  // Calls `on_tick` each time that a tick's snapshot is complete.
  void receive(double now_s, const std::function<void()>& on_tick);
  // Sends the controls that are due, with the acknowledgements. `next` is called once for each tick, as far
  // ahead of the server as the link's delay needs.
  void send(double now_s, const std::function<Controls()>& next);

  // How many the server has fired for this client.
  int shots() const { return shots_; }

  Uplink link;
  Session session;

 private:
  void count_shots();

  std::optional<TickClock> clock_;
  bool owes_receipts_ = false;
  Input input_{};
  Tick input_tick_ = 0;

  std::optional<OwnState> own_;
  Tick own_tick_ = 0;
  int shots_ = 0;
};

}  // namespace fogline
