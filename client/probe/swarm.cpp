#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>

#include "client/core/random_controls.hpp"
#include "client/probe/probe.hpp"
#include "client/probe/probe_client.hpp"
#include "common/base/process.hpp"
#include "common/base/time.hpp"

namespace fogline {
namespace {

struct Totals {
  double snapshots = 0;
  double visible = 0;  // summed over snapshots
  double craft = 0;    // of those
  double bytes = 0;
  double ticks = 0;  // that the server ran
  double shots = 0;
};

struct Member {
  std::unique_ptr<ProbeClient> client;
  RandomControls controls;
  int turn;
  Tick last_tick = 0;
  int craft = 0;

  // Once a second, since a fight's views are long.
  void count_craft() {
    const Replica& replica = client->session.replica();
    craft = 0;
    for (ViewId id = 0; id < replica.entities().size(); ++id)
      craft += replica.entities()[id].present && replica.look(id).kind == Kind::craft ? 1 : 0;
  }

  void step(double now_s, Totals& totals) {
    Session& session = client->session;
    const std::size_t bytes_before = session.bytes_received();
    const int shots_before = client->shots();
    client->receive(now_s, [&] {
      totals.snapshots += 1;
      totals.visible += static_cast<double>(session.replica().size());
      if ((session.replica().tick() + turn) % min_tick_rate == 0) count_craft();
      totals.craft += craft;
      totals.ticks += last_tick == 0 ? 1 : static_cast<double>(session.replica().tick() - last_tick);
      last_tick = session.replica().tick();
    });
    totals.bytes += static_cast<double>(session.bytes_received() - bytes_before);
    totals.shots += client->shots() - shots_before;
    session.take_notices();
    client->send(now_s,
                 [&] { return controls.next(session.replica().own()->craft, session.welcome().tick_rate); });
  }
};

}  // namespace

Result<> swarm(const ProbeOptions& options) {
  raise_file_limit();
  const double start_s = steady_seconds();
  std::vector<Member> members;
  for (int i = 0; i < options.clients; ++i) {
    auto link = Uplink::open(options.server.endpoint, {.server = options.server.key});
    if (!link) return failure(link);
    Identity identity = options.identity;
    identity.name += std::to_string(i + 1);
    members.push_back({std::make_unique<ProbeClient>(std::move(*link), identity),
                       RandomControls(i, options.arena_m, options.fight), i});
  }

  Totals totals;
  std::optional<double> joined_s;
  std::optional<double> counting_s;
  Tick count_from = 0;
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
      member.step(now_s, totals);
      connected += static_cast<int>(member.client->session.joined() && !was_in);
      tick_rate = std::max(tick_rate, member.client->session.welcome().tick_rate);
      if (!trouble) trouble = member.client->session.ended();
    }
    std::erase_if(members, [](const Member& member) { return member.client->session.ended().has_value(); });
    const Tick tick = members.empty() ? 0 : members.front().last_tick;
    if (!joined_s &&
        std::ranges::all_of(members, [](const Member& member) { return member.client->session.joined(); })) {
      joined_s = now_s;
      totals = {};
      count_from = tick + std::lround(options.skip_s * static_cast<float>(tick_rate));
    }
    if (joined_s && !counting_s && tick >= count_from) {
      counting_s = now_s;
      totals = {};
    }
  }
  if (connected == 0) return fail("{}", trouble.value_or("stopped before any client had joined"));
  if (options.skip_s > 0 && !counting_s)
    return fail("the swarm ended before --skip had passed, so it counted nothing");
  if (trouble) fmt::print(stderr, "the first client to fail was told: {}\n", *trouble);

  const double client_seconds =
      std::max((now_s - counting_s.value_or(joined_s.value_or(start_s))) * connected, 1e-9);
  const std::string shots = options.fight ? fmt::format(R"(, "craft": {:.1f}, "shots_per_second": {:.2f})",
                                                        totals.craft / std::max(totals.snapshots, 1.0),
                                                        totals.shots / client_seconds)
                                          : "";
  fmt::print(R"({{"connected": {}, "dropped": {}, "snapshots_per_second": {:.2f}, "visible": {:.1f}, )"
             R"("bytes_per_second": {:.0f}, "delivered": {:.4f}, "join_seconds": {:.2f}{}}})"
             "\n",
             connected, options.clients - std::ssize(members), totals.snapshots / client_seconds,
             totals.visible / std::max(totals.snapshots, 1.0), totals.bytes / client_seconds,
             totals.snapshots / std::max(totals.ticks, 1.0), joined_s.value_or(now_s) - start_s, shots);
  return {};
}

}  // namespace fogline
