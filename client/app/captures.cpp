#include "client/app/captures.hpp"

#include <algorithm>
#include <ctime>

#include "common/base/time.hpp"
#include "common/net/endpoint.hpp"

namespace fogline {
namespace {

constexpr Tick ticks_in_flight = 2;
constexpr double longest_fade_wait_s = 1.5;  // in a busy sky something is always fading in
constexpr double longest_wait_s = 20;

double cpu_ms() {
  return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace

Screenshot::Screenshot(std::filesystem::path path, const GameClient* client, double now_s)
    : path_(std::move(path)),
      wanted_tick_(client != nullptr ? client->session().replica().tick() + ticks_in_flight : 0),
      asked_s_(now_s) {}

bool Screenshot::is_due(const GameClient* client, double now_s) const {
  if (client == nullptr || client->session().paused() || now_s - asked_s_ > longest_wait_s) return true;
  return client->draw_time() >= static_cast<double>(wanted_tick_) && !client->changing_map() &&
         (!client->fading_in() || now_s - asked_s_ > longest_fade_wait_s);
}

void Screenshot::take(glm::ivec2 size) {
  answer = write_png(read_frame(size), path_).map([&] { return "wrote " + path_.string(); });
}

float Timedemo::turn_deg() const {
  return flying_ ? 0 : 360 * static_cast<float>(wall_ms_.size()) / static_cast<float>(frames_);
}

void Timedemo::begin_frame() {
  began_s_ = steady_seconds();
  began_cpu_ms_ = cpu_ms();
}

void Timedemo::end_frame(const DrawStats& stats, bool is_operator) {
  if (began_s_ == 0) return;  // the command came part of the way through this frame
  wall_ms_.push_back((steady_seconds() - began_s_) * 1000);
  cpu_ms_.push_back(cpu_ms() - began_cpu_ms_);
  triangles_.push_back(stats.triangles - (is_operator ? 0 : stats.entity_triangles));
  if (std::ssize(wall_ms_) < frames_) return;
  answer = fmt::format(
      R"({{"frames": {}, "wall_ms": {:.2f}, "cpu_ms": {:.2f}, "triangles": {:.0f}, "worst_wall_ms": {:.2f}, "worst_cpu_ms": {:.2f}}})",
      frames_, median(wall_ms_), median(cpu_ms_), median(triangles_), std::ranges::max(wall_ms_),
      std::ranges::max(cpu_ms_));
}

}  // namespace fogline
