// The running game mode, the bots that it flies, and the scoreboard that it keeps.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/modes/imports.hpp"
#include "server/modes/module.hpp"

namespace fogline {

class Game {
 public:
  explicit Game(FoglineServer server);
  Game(const Game&) = delete;  // modes hold on to the import table
  Game& operator=(const Game&) = delete;

  // If this fails, the last mode plays on untouched.
  Result<> load(const std::filesystem::path& path);
  void restart();
  void set_bots(int count);

  void joined(const Pilot& pilot) const;
  void leaving(const Pilot& pilot);
  void think() const;
  void judge(const WorldEvents& events);
  // Sends each player what has changed of the scoreboard, their status and their objectives.
  void publish();

  // Listeners are called at the end of `judge`, never from within a mode, so they may load or restart one.
  void listen(std::function<void(const MatchEvent&)> listener) { listeners_.push_back(std::move(listener)); }
  // Keeps the results up until the next `restart`, `load` or change of map. For a listener to `break_over`.
  void hold_break() { break_held_ = true; }

  const std::string& mode() const { return mode_; }
  FoglineRules rules() const { return imports_.rules(imports_.server); }
  // Whether the mode has a limit of its own, of score or of time.
  bool has_rounds() const {
    return server_.mode_rules.score_limit > 0 || server_.mode_rules.time_limit_minutes > 0;
  }
  int bots() const { return static_cast<int>(bots_.size()); }

 private:
  template <typename... Args>
  void call(Args... args) const {
    if (module_) module_->call(args...);
  }
  void rank();
  void send_scoreboards();
  void tell_listeners();

  FoglineServer server_;
  FoglineImports imports_;
  std::optional<Module> module_;
  std::string mode_;
  std::vector<PilotId> bots_;
  Scoreboard board_;
  std::uint64_t board_revision_ = 0;
  std::vector<int> places_;  // by pilot
  std::vector<std::function<void(const MatchEvent&)>> listeners_;
  bool break_held_ = false;
};

}  // namespace fogline
