#include "client/probe/probe_client.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

constexpr int repeated_controls = 3;

// The shots between two states of a craft, read from its gun. Lost snapshots can hide several: they count if
// a held trigger explains the later state.
int shots_between(const Craft& before, const Craft& after, Tick ticks, int tick_rate) {
  Craft idle = before;
  Craft held = before;
  int shots = 0;
  for (Tick i = 0; i < std::min<Tick>(ticks, tick_rate); ++i) {
    work_tools(idle, {}, tick_rate);
    shots += work_tools(held, ToolSet::of({Tool::gun}), tick_rate).has(Tool::gun) ? 1 : 0;
  }
  if (after.reload == idle.reload) return 0;
  return after.reload == held.reload ? std::max(shots, 1) : 1;
}

Identity on_link(Identity identity, const Uplink& link) {
  identity.handshake_hash = std::bind_front(&Uplink::handshake_hash, &link);
  return identity;
}

}  // namespace

ProbeClient::ProbeClient(Uplink opened, Identity identity)
    : link(std::move(opened)),
      session(on_link(std::move(identity), link), std::bind_front(&Uplink::send, &link)) {}

void ProbeClient::receive(double now_s, const std::function<void()>& on_tick) {
  link.receive([&](Channel channel, Bytes bytes) {
    const Replica::News news = session.receive(channel, bytes);
    owes_receipts_ = true;
    if (!news.fresh) return;
    const Replica& replica = session.replica();
    if (!clock_) clock_.emplace(session.welcome().tick_rate);
    clock_->heard(replica.tick(), news.own ? replica.own()->echo : std::nullopt);
    if (news.own) count_shots();
    if (news.last_of_tick && session.joined()) on_tick();
  });
  session.watch(now_s);
  if (link.trouble()) session.end(*link.trouble());
}

void ProbeClient::count_shots() {
  const OwnState& own = *session.replica().own();
  const Tick ticks = session.replica().tick() - std::exchange(own_tick_, session.replica().tick());
  // A dead craft's gun stands still, and a new craft has a new gun.
  if (own_ && own.health > 0 && own.placements == own_->placements)
    shots_ += shots_between(own_->craft, own.craft, ticks, session.welcome().tick_rate);
  own_ = own;
}

void ProbeClient::send(double now_s, const std::function<Controls()>& next) {
  int due = 0;
  if (session.joined()) {
    clock_->advance(now_s);
    const Tick until = std::max(static_cast<Tick>(clock_->input_time()), input_tick_);
    due = static_cast<int>(std::min<Tick>(until - std::exchange(input_tick_, until), Input::max_controls));
    for (int i = 0; i < due; ++i) {
      std::ranges::rotate(input_.controls, input_.controls.end() - 1);
      input_.controls[0] = next();
    }
    const long lag = std::lround(clock_->input_time() - 1 - clock_->draw_time());
    input_.stamp = clock_->stamp();
    input_.tick = static_cast<std::uint16_t>(until);
    input_.view_lag = static_cast<std::uint8_t>(std::clamp<long>(lag, 0, Input::max_view_lag));
    input_.count = static_cast<std::uint8_t>(std::min(due + repeated_controls, Input::max_controls));
  }
  if (std::exchange(owes_receipts_, false) || due > 0) session.send(input_);
  link.flush();
}

}  // namespace fogline
