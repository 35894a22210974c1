#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <thread>

#include "client/probe/probe.hpp"
#include "common/console/process.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr int input_lead_ticks = 4;
constexpr float arena_floor_m = highest_ground_m + 100;
constexpr float height_band_m = 300;

// Holds a stick position for a second or so, with a shaky hand, so that no path is easy to predict.
class Hand {
 public:
  explicit Hand(std::uint64_t seed) : random_(seed) {}

  Controls next(const Craft& craft, float arena_m, float dt) {
    const vec3 at = craft.position_m();
    if (!floor_m_) floor_m_ = arena_m > 0 ? arena_floor_m : at.y;
    hold_s_ -= dt;
    if (hold_s_ <= 0) {
      hold_s_ = random_.between(0.2f, 1.5f);
      held_.forward = control_axis(random_.chance(0.6f) ? 1 : random_.between(0.3f, 0.7f));
      held_.right = control_axis(random_.chance(0.6f) ? 0 : random_.between(-0.7f, 0.7f));
      turn_ = {random_.chance(0.66f) ? 0 : random_.between(-1, 1),
               random_.chance(0.66f) ? 0 : random_.between(-0.5f, 0.5f)};
    }
    glm::vec2 turn = turn_;
    const vec3 angles = craft.angles_deg();
    if (arena_m > 0 && std::max(std::abs(at.x), std::abs(at.z)) > arena_m / 2) {
      turn.x = std::remainder(bearing_deg(-at).x - angles.x, 360.0f) / 30;
    }
    if (at.y < *floor_m_ || at.y > *floor_m_ + height_band_m)
      turn.y = ((at.y < *floor_m_ ? 20.0f : -20.0f) - angles.y) / 60;
    held_.yaw = control_axis(turn.x + random_.between(-0.06f, 0.06f));
    held_.pitch = control_axis(turn.y + random_.between(-0.04f, 0.04f));
    return held_;
  }

 private:
  Random random_;
  std::optional<float> floor_m_;
  float hold_s_ = 0;
  Controls held_;
  glm::vec2 turn_{};
};

struct Totals {
  double snapshots = 0;
  double visible = 0;  // summed over snapshots
  double bytes = 0;
  double ticks = 0;  // that the server ran
};

struct Member {
  std::unique_ptr<ProbeClient> client;
  Hand hand;
  Input input{};
  Tick last_tick = 0;

  void step(double now_s, float arena_m, Totals& totals) {
    Session& session = client->session;
    const std::size_t bytes_before = session.bytes_received();
    client->receive(now_s, [&] {
      totals.snapshots += 1;
      totals.visible += static_cast<double>(session.replica().size());
      totals.ticks += last_tick == 0 ? 1 : static_cast<double>(session.replica().tick() - last_tick);
      last_tick = session.replica().tick();
    });
    totals.bytes += static_cast<double>(session.bytes_received() - bytes_before);
    session.take_notices();
    if (session.joined()) {
      input.count = input_lead_ticks;
      input.tick = static_cast<std::uint16_t>(session.replica().tick() + input_lead_ticks);
      std::shift_right(input.controls.begin(), input.controls.begin() + input.count, 1);
      input.controls[0] = hand.next(session.replica().own()->craft, arena_m,
                                    1.0f / static_cast<float>(session.welcome().tick_rate));
    }
    session.send(input);
    client->link.flush();
  }
};

}  // namespace

Result<> swarm(const ProbeOptions& options) {
  raise_file_limit();
  const double start_s = steady_seconds();
  std::vector<Member> members;
  for (int i = 0; i < options.clients; ++i) {
    auto link = Uplink::open(options.server);
    if (!link) return failure(link);
    const Identity identity{fmt::format("{}{}", options.identity.name, i + 1), options.identity.password};
    members.push_back({std::make_unique<ProbeClient>(std::move(*link), identity), Hand(i)});
  }

  Totals totals;
  std::optional<double> joined_s;
  int tick_rate = min_tick_rate;
  int connected = 0;
  std::optional<std::string> trouble;
  double now_s = steady_seconds();
  for (double due_s = now_s;
       !stop_signalled() && !members.empty() && (!joined_s || now_s - *joined_s < options.seconds);) {
    due_s = std::max(due_s + 1.0 / tick_rate, steady_seconds());
    std::this_thread::sleep_for(std::chrono::duration<double>(due_s - steady_seconds()));
    now_s = steady_seconds();
    for (Member& member : members) {
      const bool was_in = member.client->session.joined();
      member.step(now_s, options.arena_m, totals);
      connected += static_cast<int>(member.client->session.joined() && !was_in);
      tick_rate = std::max(tick_rate, member.client->session.welcome().tick_rate);
      if (!trouble) trouble = member.client->session.ended();
    }
    std::erase_if(members, [](const Member& member) { return member.client->session.ended().has_value(); });
    if (!joined_s &&
        std::ranges::all_of(members, [](const Member& member) { return member.client->session.joined(); })) {
      joined_s = now_s;
      totals = {};
    }
  }
  if (connected == 0) return fail("{}", trouble.value_or("stopped before any client had joined"));
  if (trouble) fmt::print(stderr, "the first client to fail was told: {}\n", *trouble);

  const double client_seconds = std::max((now_s - joined_s.value_or(start_s)) * connected, 1e-9);
  fmt::print(R"({{"connected": {}, "dropped": {}, "snapshots_per_second": {:.2f}, "visible": {:.1f}, )"
             R"("bytes_per_second": {:.0f}, "delivered": {:.4f}, "join_seconds": {:.2f}}})"
             "\n",
             connected, options.clients - std::ssize(members), totals.snapshots / client_seconds,
             totals.visible / std::max(totals.snapshots, 1.0), totals.bytes / client_seconds,
             totals.snapshots / std::max(totals.ticks, 1.0), joined_s.value_or(now_s) - start_s);
  return {};
}

}  // namespace fogline
