// The server's config: running it at the start, checking it, and applying it again after an edit.
//
// A config is a list of commands, so it cannot simply be run twice: a mistake half way would leave half of it
// in force, `mode` would end the round, and `spawn` would spawn again. Instead it is rehearsed on a second
// server, which has no port and writes no file. If that goes well, the real one is given the difference.
#pragma once

#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/app/service.hpp"

namespace fogline {

struct Config {
  std::string file;
  std::string reload_from;  // where to read it after the start, if not at `file`
  std::vector<std::string> exec;
  std::function<void(Service&)> equip = [](Service&) {};  // adds the addons that have settings
};

// What a config did.
struct ConfigRun {
  struct Step {
    std::vector<std::string> words;
    std::string origin;
  };

  struct ModeSetting {
    std::string initial;
    std::string value;
  };

  std::vector<Step> steps;                      // with those of the files that it ran
  std::map<std::string, std::string> settings;  // all of the server's own
  std::map<std::string, std::map<std::string, ModeSetting>> mode_settings;  // those that it set, by mode
  bool is_blank = false;
};

// Tries a config as a start would, but on flat ground, and changes nothing.
Result<ConfigRun> rehearse(const Config& config, const std::string& read_from);

class Reloader : public Addon {
 public:
  // Adds `reload` to the console. `signalled` is asked after each tick whether to reload too.
  Reloader(Service& service, Config config, std::function<bool()> signalled);

  // Runs the config for the first time.
  Result<> configure();

  Result<> open() override { return {}; }
  void after_tick(double cost_s) override;

 private:
  using Ticket = std::shared_ptr<std::optional<Answer>>;

  Ticket ask();
  std::optional<Answer> advance();
  Result<> apply(ConfigRun wanted);
  Result<> apply_settings(const ConfigRun& wanted);
  void plan_mode_settings(const ConfigRun& wanted);
  void apply_mode_settings();
  Answer set(const std::string& name, const std::string& value);

  Service& service_;
  Config config_;
  std::function<bool()> signalled_;
  ConfigRun in_force_;
  // By mode and name. A mode's settings exist only while it runs, so these wait for it.
  std::map<std::string, std::map<std::string, std::string>> awaiting_mode_;

  // A reload is asked for, then rehearsed on another thread, and then applied through the shell.
  Ticket asked_;  // for the next one, since the file may have changed again after this one read it
  Ticket running_;
  std::future<Result<ConfigRun>> rehearsal_;
  Shell shell_;
  Rotation::Place place_;
  std::size_t changes_ = 0;
  std::string trouble_;  // the shell's first error
};

}  // namespace fogline
