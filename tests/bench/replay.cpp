#include "tests/bench/replay.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <glm/gtc/quaternion.hpp>

#include "client/core/replica.hpp"
#include "common/world/random.hpp"
#include "server/replication/stage.hpp"
#include "server/world/entities.hpp"

namespace fogline {
namespace {

constexpr float negligible_m = 1.0f / 32;
constexpr double negligible_deg = 0.5;

struct Seat {
  Replicator replicator;
  Replica replica{Welcome{}};
  Viewshed view{};
  std::deque<std::optional<Receipts>> acknowledgements{};  // on their way, and empty if lost
  std::vector<std::uint8_t> bytes{};                       // this tick's datagrams
  std::vector<std::size_t> ends{};
};

struct Stage {
  Settings settings;
  std::shared_ptr<const ConfigPlan> plan;
  FogField fog{};
  Entities entities{};
  Gate gate{flight_margin};
  StageScratch scratch{};
  std::vector<Seat> seats{};
};

// All that is timed. It keeps its name, so that callgrind can count it alone.
[[gnu::noinline]] void serve_tick(Stage& stage, Tick tick, std::span<const Trace::Pose> poses,
                                  std::size_t ack_age) {
  Entities& entities = stage.entities;
  for (EntityId id = 0; id < poses.size(); ++id)
    entities.move(id, Motion::of(poses[id].position, poses[id].velocity, poses[id].angles_deg));
  stage.gate.index(entities.bodies());
  const Frame frame{tick, stage.gate, entities.motions(), entities.looks(), stage.settings, poses.size()};
  for (std::uint32_t id = 0; id < poses.size(); ++id) {
    Seat& seat = stage.seats[id];
    if (seat.acknowledgements.size() == ack_age) {
      if (seat.acknowledgements.front()) seat.replicator.acknowledge(*seat.acknowledgements.front());
      seat.acknowledgements.pop_front();
    }
    replicate(frame,
              {{poses[id].position, stage.fog, id, poses[id].velocity},
               stage.plan,
               std::nullopt,
               seat.view,
               seat.replicator},
              stage.scratch, [&seat](Channel, Bytes bytes) {
                seat.bytes.insert(seat.bytes.end(), bytes.begin(), bytes.end());
                seat.ends.push_back(seat.bytes.size());
              });
  }
}

glm::dquat attitude(vec3 angles_deg) {
  const glm::dvec3 angles = glm::radians(glm::dvec3(angles_deg));
  return glm::angleAxis(angles.x, glm::dvec3(0, 1, 0)) * glm::angleAxis(angles.y, glm::dvec3(1, 0, 0)) *
         glm::angleAxis(angles.z, glm::dvec3(0, 0, 1));
}

// The larger of how far the centre is out, and how far the error in attitude could move a wing tip.
float error_px(const Replica& replica, ViewId id, Tick tick, const Trace::Pose& truth, vec3 eye) {
  const float moved_m = glm::distance(replica.position_m(id, tick), truth.position);
  const double overlap =
      glm::dot(attitude(replica.entities()[id].motion.angles_deg()), attitude(truth.angles_deg));
  const double turned = 2 * std::acos(std::min(std::abs(overlap), 1.0));
  const float tip_m = glm::degrees(turned) < negligible_deg ? 0 : static_cast<float>(turned) * wing_tip_m;
  return std::max(moved_m < negligible_m ? 0 : moved_m, tip_m) /
         std::max(glm::distance(eye, truth.position), 1e-3f) * pixels_per_radian;
}

Result<> deliver(Seat& seat, Random& random, float loss) {
  std::size_t start = 0;
  for (const std::size_t end : seat.ends) {
    const Bytes datagram = Bytes(seat.bytes).subspan(start, end - start);
    start = end;
    if (random.chance(loss)) continue;
    if (const auto news = seat.replica.receive(datagram); !news) return failure(news);
  }
  seat.bytes.clear();
  seat.ends.clear();
  seat.acknowledgements.push_back(random.chance(loss) ? std::nullopt
                                                      : std::optional(seat.replica.receipts()));
  return {};
}

}  // namespace

Result<ReplayResult> replay(const Trace& trace, const ReplayOptions& options) {
  const auto clear_air = std::make_shared<ConfigPlan>(ConfigPlan{.to = {.type = FogType::none}});
  Stage stage{{.pixel_tolerance = options.pixel_tolerance}, clear_air};
  const std::size_t count = trace.ticks.front().size();
  for (std::uint32_t id = 0; id < count; ++id) {
    stage.entities.add({.name = fmt::format("pilot{}", id)}, {}, id);
    stage.seats.push_back({Replicator(stage.settings.tick_rate, max_datagram_bytes, 0)});
  }

  ReplayResult result{.updates = trace.ticks.size() * count * (count - 1)};
  std::vector<float> errors;
  Random random(1);
  Tick tick = 0;
  for (const std::vector<Trace::Pose>& poses : trace.ticks) {
    const auto start = std::chrono::steady_clock::now();
    serve_tick(stage, ++tick, poses, options.ack_age);
    result.server_ns +=
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();

    for (std::size_t client = 0; client < count; ++client) {
      Seat& seat = stage.seats[client];
      result.bytes += seat.bytes.size();
      if (const auto delivered = deliver(seat, random, options.loss); !delivered) return failure(delivered);
      for (ViewId id = 0; id < seat.replica.entities().size(); ++id) {
        if (!seat.replica.entities()[id].present) continue;
        errors.push_back(
            error_px(seat.replica, id, tick, poses[seat.view.sightings()[id].body], poses[client].position));
      }
    }
  }
  if (errors.empty()) return fail("nothing reached any client");
  result.unknown = result.updates - errors.size();
  const auto p99 = errors.begin() + std::ssize(errors) * 99 / 100;
  std::ranges::nth_element(errors, p99);
  result.p99_px = *p99;
  result.max_px = *std::max_element(p99, errors.end());
  return result;
}

}  // namespace fogline
