// The conversation with Agones's sidecar, which may start after the server, or restart.
//
// The server says what is so, and a thread keeps telling the sidecar until it has heard. A second thread
// watches the GameServer. No call here waits for either.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/monitoring/http.hpp"

namespace fogline {

class Sidecar {
 public:
  using Annotations = std::map<std::string, std::string>;

  explicit Sidecar(std::uint16_t port);
  Sidecar(const Sidecar&) = delete;
  Sidecar& operator=(const Sidecar&) = delete;
  ~Sidecar();

  void annotate(const std::string& key, const std::string& value);
  void count_players(int count, int capacity);
  // Call after each tick. The first makes the server ready, and it is healthy only while they keep coming.
  void ticked();
  void shut_down();

  bool has_shut_down() const;
  // The GameServer's annotations, if it is allocated and has changed since the last call.
  std::optional<Annotations> take_allocation();
  std::vector<std::string> take_news();

 private:
  struct Request {
    std::string method;
    std::string path;
    std::string body;
    bool heard = false;
    std::string trouble{};  // as last put in the news
  };

  // In the order that they are sent: whoever allocates a ready server must find its fingerprint there.
  enum class Topic : std::uint8_t { annotation, ready, capacity, count, shutdown };
  using Key = std::pair<Topic, std::string>;

  void want(const Key& key, Request request);
  void report(const std::stop_token& stop);
  void send_unheard(std::unique_lock<std::mutex>& lock);
  void watch(const std::stop_token& stop);
  void take_update(std::string_view line);

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<Key, Request> wanted_;
  bool has_new_wants_ = false;
  bool has_ticked_ = false;  // since the last report of health
  bool allocated_ = false;
  bool watch_is_broken_ = false;  // so the server may have been allocated, unheard
  std::optional<Annotations> allocation_;
  std::vector<std::string> news_;
  HttpClient requests_;
  HttpClient stream_;
  std::atomic<bool> watching_ = true;
  std::jthread reporter_;
  std::jthread watcher_;
};

}  // namespace fogline
