#include "server/monitoring/sidecar.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <tuple>

namespace fogline {
namespace {

using Json = nlohmann::json;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds health_period(1);
constexpr std::chrono::milliseconds retry_period(500);
constexpr std::array<std::string_view, 6> states_after_ready{"RequestReady", "Ready",    "Reserved",
                                                             "Allocated",    "Shutdown", "Unhealthy"};
constexpr const char* players_counter = "/v1beta1/counters/players";

// Null where the path leads nowhere.
Json member(const Json& json, const std::string& path) {
  const Json::json_pointer pointer(path);
  return json.contains(pointer) ? json.at(pointer) : Json();
}

}  // namespace

Sidecar::Sidecar(std::uint16_t port)
    : requests_({loopback, port}),
      stream_({loopback, port}),
      reporter_(std::bind_front(&Sidecar::report, this)),
      watcher_(std::bind_front(&Sidecar::watch, this)) {}

Sidecar::~Sidecar() {
  reporter_.request_stop();
  watcher_.request_stop();
  // It may be just about to call, and would then miss a single interruption.
  for (; watching_; std::this_thread::sleep_for(std::chrono::milliseconds(5))) stream_.interrupt();
}

void Sidecar::want(const Key& key, Request request) {
  const std::scoped_lock lock(mutex_);
  Request& wanted = wanted_[key];
  if (wanted.body == request.body) return;
  request.trouble = wanted.trouble;
  wanted = std::move(request);
  has_new_wants_ = true;
  changed_.notify_all();
}

void Sidecar::annotate(const std::string& key, const std::string& value) {
  const Json body{{"key", key}, {"value", value}};
  want({Topic::annotation, key},
       {"PUT", "/metadata/annotation", body.dump(-1, ' ', false, Json::error_handler_t::replace)});
}

void Sidecar::count_players(int count, int capacity) {
  want({Topic::capacity, {}}, {"PATCH", players_counter, fmt::format(R"({{"capacity":"{}"}})", capacity)});
  want({Topic::count, {}}, {"PATCH", players_counter, fmt::format(R"({{"count":"{}"}})", count)});
}

void Sidecar::ticked() {
  want({Topic::ready, {}}, {"POST", "/ready", "{}"});
  const std::scoped_lock lock(mutex_);
  has_ticked_ = true;
}

void Sidecar::shut_down() {
  want({Topic::shutdown, {}}, {"POST", "/shutdown", "{}"});
}

bool Sidecar::has_shut_down() const {
  const std::scoped_lock lock(mutex_);
  const auto request = wanted_.find({Topic::shutdown, {}});
  return request != wanted_.end() && request->second.heard;
}

std::optional<Sidecar::Annotations> Sidecar::take_allocation() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(allocation_, std::nullopt);
}

std::vector<std::string> Sidecar::take_news() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, {});
}

void Sidecar::report(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  for (Clock::time_point health_due; !stop.stop_requested();) {
    if (Clock::now() >= health_due && std::exchange(has_ticked_, false)) {
      health_due = Clock::now() + health_period;
      lock.unlock();
      std::ignore = requests_.send_json("POST", "/health", "{}");  // the next one is its retry
      lock.lock();
    }
    has_new_wants_ = false;
    send_unheard(lock);
    changed_.wait_for(lock, stop, retry_period, [&] { return has_new_wants_; });
  }
}

// Nothing is ever taken out of `wanted_`, so the loop can let go of the lock.
void Sidecar::send_unheard(std::unique_lock<std::mutex>& lock) {
  for (auto& [key, wanted] : wanted_) {
    // A `ready` that came after the allocation would offer a match in progress to other players.
    if (wanted.heard || (key.first == Topic::ready && (allocated_ || watch_is_broken_))) continue;
    const Request request = wanted;
    lock.unlock();
    const Result<> sent = requests_.send_json(request.method, request.path, request.body);
    lock.lock();
    wanted.heard = sent && wanted.body == request.body;
    const std::string trouble = sent ? "" : sent.error();
    if (std::exchange(wanted.trouble, trouble) != trouble && !sent)
      news_.push_back(fmt::format("Agones's sidecar: {}; trying again", trouble));
    if (sent && key.first == Topic::ready) news_.emplace_back("told Agones that the server is ready");
    // A Fleet that has no counter of players still gets its servers.
    if (!sent && key.first != Topic::capacity && key.first != Topic::count) return;
  }
}

void Sidecar::watch(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    stream_.stream_lines("/watch/gameserver", std::bind_front(&Sidecar::take_update, this));
    std::unique_lock lock(mutex_);
    watch_is_broken_ = true;
    changed_.wait_for(lock, stop, retry_period, [] { return false; });
  }
  watching_ = false;
}

// A watch starts with the GameServer as it is. After a break, the sidecar may have lost what it had been told
// but not yet passed on.
void Sidecar::take_update(std::string_view line) {
  const Json update = member(Json::parse(line, nullptr, false), "/result");
  const Json state = member(update, "/status/state");
  if (!update.is_object()) return;
  const std::scoped_lock lock(mutex_);
  if (state == "Allocated") {
    allocated_ = true;
    allocation_.emplace();
    const Json annotations = member(update, "/object_meta/annotations");
    for (const auto& annotation : annotations.items()) {
      if (annotation.value().is_string()) (*allocation_)[annotation.key()] = annotation.value();
    }
  }
  if (!std::exchange(watch_is_broken_, false)) return;
  const bool knows_ready =
      state.is_string() && std::ranges::count(states_after_ready, state.get<std::string>()) > 0;
  for (auto& [key, wanted] : wanted_) wanted.heard = wanted.heard && key.first == Topic::ready && knows_ready;
  has_new_wants_ = true;
  changed_.notify_all();
  news_.emplace_back("Agones's sidecar is answering");
}

}  // namespace fogline
