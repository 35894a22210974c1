// The running game mode, and what it is told of the match.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/modes/declarations.hpp"
#include "server/modes/imports.hpp"
#include "server/modes/module.hpp"

namespace fogline {

class Game {
 public:
  Game(FoglineServer server, Console& console);
  Game(const Game&) = delete;  // modes hold on to the import table
  Game& operator=(const Game&) = delete;

  // If this fails, the last mode plays on untouched.
  Result<> load(const std::filesystem::path& path);
  void restart();
  void set_bots(int count);

  Result<> change_team(const Pilot& pilot, int team) const;

  void joined(const Pilot& pilot);
  void leaving(const Pilot& pilot);
  void think();
  void judge(const WorldEvents& events);
  // Sends each player what has changed of the scoreboard, their status and their objectives.
  void publish();

  // Listeners are called at the end of `judge`, never from within a mode, so they may load or restart one.
  void listen(std::function<void(const MatchEvent&)> listener) { listeners_.push_back(std::move(listener)); }
  // Keeps the results up until the next `restart`, `load` or change of map. For a listener to `break_over`.
  void hold_break() { break_held_ = true; }

  const std::string& mode() const { return server_.scores.heading.mode; }
  Scorekeeper& scores() { return server_.scores; }
  Guidance& guidance() { return server_.guidance; }
  FoglineRules rules() const { return imports_.rules(imports_.server); }
  bool has_rounds() const;
  int bots() const { return static_cast<int>(bots_.size()); }

 private:
  template <typename... Args>
  void call(Args... args) const {
    if (module_) module_->call(args...);
  }
  void clear_up();
  void start_round(void (*FoglineExports::*start)(void*));
  void judge(const WorldEvents::Hit& hit);
  void end_break();
  void describe_following(const Pilot& pilot, const Pilot* followed);
  void tell_listeners();

  FoglineServer server_;
  FoglineImports imports_;
  std::optional<Module> module_;
  Declarations declarations_;
  std::vector<PilotId> bots_;
  std::vector<std::function<void(const MatchEvent&)>> listeners_;
  bool break_held_ = false;
};

}  // namespace fogline
