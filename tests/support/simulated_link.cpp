#include "tests/support/simulated_link.hpp"

#include <algorithm>
#include <utility>

namespace fogline {
namespace {

constexpr double held_up_s = 0.05;
constexpr int most_resends = 3;

}  // namespace

double SimulatedLink::travel_s(Random& random) const {
  return quality.delay_s + quality.jitter_s * random.unit();
}

void SimulatedLink::send(double now_s, Channel channel, Bytes bytes) {
  const Packet packet{channel, {bytes.begin(), bytes.end()}};
  if (channel == Channel::messages) {
    // Each loss costs a round trip, and holds up all that follows.
    double arrival_s = now_s + travel_s(message_random_);
    for (int resend = 0; resend < most_resends && message_random_.chance(quality.loss); ++resend)
      arrival_s += 2 * travel_s(message_random_);
    last_message_s_ = std::max(last_message_s_, arrival_s);
    in_flight_.emplace(last_message_s_, packet);
    return;
  }
  if (std::exchange(last_sent_s_, now_s) != now_s || !quality.by_snapshot) {
    const bool spoils =
        spoiled_ < quality.most_spoiled_in_a_row && random_.chance(quality.loss + quality.overtaken);
    spoiled_ = spoils ? spoiled_ + 1 : 0;
  }
  const bool spoiled = spoiled_ > 0;
  if (spoiled && random_.between(0, quality.loss + quality.overtaken) < quality.loss) return;
  in_flight_.emplace(now_s + travel_s(random_) + (spoiled ? held_up_s : 0), packet);
  if (random_.chance(quality.duplicates)) in_flight_.emplace(now_s + travel_s(random_) + held_up_s, packet);
}

void SimulatedLink::deliver(double now_s, const Send& receive) {
  while (!in_flight_.empty() && in_flight_.begin()->first <= now_s) {
    const Packet packet = std::move(in_flight_.extract(in_flight_.begin()).mapped());
    receive(packet.channel, packet.bytes);
  }
}

}  // namespace fogline
