// The list of maps, modes and weather that a server goes round, and the change from one to the next.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/core/server.hpp"

namespace fogline {

// Each is a name in its search path, or empty to leave that as it is. None is ever run as a command.
struct MatchSetup {
  std::string map{};
  std::string mode{};
  std::string preset{};

  std::string text() const;  // such as "dogfight on alps in mist"
  bool operator==(const MatchSetup&) const = default;
};

class Rotation {
 public:
  // Adds `rotation` and `next` to the server's console.
  explicit Rotation(Server& server);
  Rotation(const Rotation&) = delete;
  Rotation& operator=(const Rotation&) = delete;

  // Whether the files exist, and those that are text can be read.
  Result<> check(const MatchSetup& setup) const;
  // Starts a new round with this setup, once its terrain has been made. Votes and Agones come here too.
  Result<> load(const MatchSetup& setup);
  bool is_loading() const { return loading_.has_value(); }

  // Null if the list is empty.
  const MatchSetup* upcoming() const { return entries_.empty() ? nullptr : &entries_[next_]; }
  // Loads the next entry that can be loaded.
  Result<> move_on();

  // How far the rotation has come, so that it can go on from there once it is cleared and filled again.
  struct Place {
    std::vector<MatchSetup> entries;  // none if it has not started
    std::size_t next = 0;
  };

  Place place() const { return started_ ? Place{entries_, next_} : Place{}; }
  // Does nothing if the new list has started by itself.
  void resume(const Place& place);

  // Call before every tick.
  void tick();

  std::function<void()> mode_loaded = [] {};

 private:
  Answer add(Call& call);
  Answer next(Call& call);
  std::string listing() const;
  Result<> apply_preset(const std::string& preset);
  void finish_loading();
  void log(std::string_view message) const { server_.connections.transport().log(message); }

  Server& server_;
  std::vector<MatchSetup> entries_;
  std::size_t next_ = 0;
  bool started_ = false;  // so the entry before the next is the last that was played
  std::optional<MatchSetup> loading_;
  Answer outcome_;  // of the last load
  double round_began_s_ = 0;
};

}  // namespace fogline
