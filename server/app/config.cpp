#include "server/app/config.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "common/base/lines.hpp"
#include "common/base/streams.hpp"
#include "common/base/text.hpp"
#include "server/admin/mode_command.hpp"

namespace fogline {
namespace {

using Step = ConfigRun::Step;

constexpr std::size_t commands_per_tick = 64;

// The commands that together decide one thing about the match. If any of them is edited, `undo` and then all
// of them run again. Any other command is a subject by itself, and so runs only when it is new.
struct Subject {
  std::array<std::string_view, 3> commands;
  std::string_view undo{};
};

constexpr std::array<Subject, 6> subjects{{{{"map"}},
                                           {{"mode"}},
                                           {{"bots"}},
                                           {{"fog", "time", "sky"}, "fog reset"},
                                           {{"spawn", "despawn"}, "despawn"},
                                           {{"rotation"}, "rotation clear"}}};

std::string subject_of(const Step& step) {
  const std::string command = lower_case(step.words[0]);
  for (const Subject& subject : subjects) {
    if (std::ranges::count(subject.commands, command) > 0) return std::string(subject.commands[0]);
  }
  return quoted(step.words);
}

std::map<std::string, std::string> by_subject(const std::vector<Step>& steps) {
  std::map<std::string, std::string> scripts;
  for (const Step& step : steps) scripts[subject_of(step)] += quoted(step.words) + "\n";
  return scripts;
}

// Gives `run` the commands that take a match from one config to another, apart from the settings.
void for_each_change(const ConfigRun& before, const ConfigRun& after,
                     const std::function<void(std::string, const std::string& origin)>& run) {
  auto old_scripts = by_subject(before.steps);
  auto new_scripts = by_subject(after.steps);
  std::map<std::string, std::string> undos;
  for (const Subject& subject : subjects) {
    const std::string name(subject.commands[0]);
    if (!subject.undo.empty() && old_scripts[name] != new_scripts[name]) undos[name] = subject.undo;
  }
  if (!old_scripts["bots"].empty() && new_scripts["bots"].empty()) undos["bots"] = "bots 0";

  for (const Step& step : after.steps) {
    const std::string command = lower_case(step.words[0]);
    const std::string subject = subject_of(step);
    if (command == "set" || command == "exec" || old_scripts[subject] == new_scripts[subject]) continue;
    // Undone only now, or the default fog would show for as long as an earlier `map` takes.
    if (auto undo = undos.extract(subject)) run(undo.mapped(), {});
    run(quoted(step.words), step.origin);
  }
  for (const auto& undo : undos) run(undo.second, {});
}

std::optional<std::string> setting_changed_by(const Step& step) {
  if (step.words.size() <= 2 || lower_case(step.words[0]) != "set") return std::nullopt;
  return lower_case(step.words[1]);
}

void add_settings_named(const ConfigRun& run, std::set<std::string>& names) {
  for (const Step& step : run.steps) {
    if (const auto name = setting_changed_by(step)) names.insert(*name);
  }
}

// Call before each step, with the setting that it will change, and after the last: a step may unload the
// mode.
void note_mode_settings(const Server& server, ConfigRun& run, const std::optional<std::string>& name) {
  auto& noted = run.mode_settings[server.game.mode()];
  const bool is_modes = name && !run.settings.contains(*name);
  if (!is_modes && noted.empty()) return;
  for (const auto& [known, value] : server.console.exact_values()) {
    if (is_modes && known == name) noted.try_emplace(known, ConfigRun::ModeSetting{value, value});
    if (const auto found = noted.find(known); found != noted.end()) found->second.value = value;
  }
}

bool is_blank(std::string_view text) {
  return std::ranges::all_of(split_lines(text),
                             [](std::string_view line) { return trimmed(line_content(line)).empty(); });
}

Result<ConfigRun> run_config(Service& service, const Config& config, const std::string& read_from) {
  const Server& server = service.server();
  ConfigRun run;
  run.settings = server.console.exact_values();  // no mode has added its own yet
  const auto configure = [&](const std::string& text, const std::string& origin) {
    return service.configure(text, origin, [&](const Statement& statement, const std::string& file) {
      run.steps.push_back({statement.words, file});
      note_mode_settings(server, run, setting_changed_by(run.steps.back()));
    });
  };
  Result<> done = service.load_defaults();
  if (done && !config.file.empty()) {
    done = read_file_or_socket(read_from).and_then([&](const std::string& text) {
      run.is_blank = is_blank(text);
      return configure(text, config.file);
    });
  }
  for (const std::string& commands : config.exec)
    done = done.and_then([&] { return configure(commands, "--exec"); });
  note_mode_settings(server, run, std::nullopt);
  auto values = server.console.exact_values();
  for (auto& [name, value] : run.settings) value = values[name];
  return done.map([&] { return std::move(run); });
}

Terrain flat_ground(const Map& /*map*/) {
  constexpr int cells = 64;
  constexpr auto height = static_cast<std::int16_t>(100 / Terrain::height_step_m);
  return {cells, std::vector((cells + 1) * (cells + 1), height)};
}

}  // namespace

Result<ConfigRun> rehearse(const Config& config, const std::string& read_from) {
  const auto ignore = [](std::string_view) {};
  const auto service = std::make_unique<Service>(
      Service::Options{.print = ignore,
                       .log = ignore,
                       .terrains = std::make_shared<TerrainSource>(flat_ground, std::launch::deferred),
                       .rehearsal = true});
  config.equip(*service);
  auto run = run_config(*service, config, read_from);
  if (!run) return run;
  if (service->server().quit_requested()) return fail("the config has 'quit' in it");
  // As a full disk or an editor in mid-save leaves it. Applying it would remove every password.
  if (run->is_blank) return fail("{} is empty", config.file);
  return run;
}

Reloader::Reloader(Service& service, Config config, std::function<bool()> signalled)
    : service_(service),
      config_(std::move(config)),
      signalled_(std::move(signalled)),
      shell_(service.server().console, {.name = "reload"}, [this](const Answer& answer) {
        if (!answer && trouble_.empty()) trouble_ = answer.error();
      }) {
  service.rotation().mode_loaded = [this] { apply_mode_settings(); };
  add_mode_command(service.server(), service.rotation().mode_loaded);
  service.server().console.add(
      {"reload", "", "Read the config again, and apply what has changed. A mistake in it changes nothing.",
       Access::console, [this](Call& call) -> Answer {
         if (!service_.server().is_open()) call.words.refuse("a config cannot reload itself");
         return call.words.finish().map([&] {
           call.pending = [ticket = ask()] { return *ticket; };
           return "";
         });
       }});
}

Result<> Reloader::configure() {
  config_.equip(service_);
  return run_config(service_, config_, config_.file).map([&](ConfigRun run) { in_force_ = std::move(run); });
}

Reloader::Ticket Reloader::ask() {
  if (!asked_) asked_ = std::make_shared<std::optional<Answer>>();
  return asked_;
}

void Reloader::after_tick(double /*cost_s*/) {
  if (signalled_()) ask();
  if (!running_ && asked_) {
    running_ = std::exchange(asked_, nullptr);
    rehearsal_ = std::async(std::launch::async, [config = config_]() -> Result<ConfigRun> {
      if (config.file.empty()) return fail("the server was started without --config");
      return rehearse(config, config.reload_from.empty() ? config.file : config.reload_from);
    });
  }
  const std::optional<Answer> outcome = running_ ? advance() : std::nullopt;
  if (!outcome) return;
  service_.server().connections.transport().log(answer_text(*outcome));
  *std::exchange(running_, nullptr) = outcome;
}

// Returns the outcome, once there is one.
std::optional<Answer> Reloader::advance() {
  if (rehearsal_.valid()) {
    // A change of map that is under way would have the config's own refused.
    if (rehearsal_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout ||
        !service_.server().finish_map_change() || service_.rotation().is_loading())
      return std::nullopt;
    const Result<> applied = rehearsal_.get().and_then(std::bind_front(&Reloader::apply, this));
    if (!applied) return fail("{}; nothing was reloaded", applied.error());
  }
  shell_.run(commands_per_tick);
  if (!shell_.idle()) return std::nullopt;
  service_.rotation().resume(place_);
  if (!trouble_.empty()) return fail("reloaded the config, but for this: {}", std::exchange(trouble_, {}));
  return fmt::format("reloaded the config, with {} change{}", changes_, changes_ == 1 ? "" : "s");
}

Result<> Reloader::apply(ConfigRun wanted) {
  if (auto set = apply_settings(wanted); !set) return set;
  plan_mode_settings(wanted);
  apply_mode_settings();
  service_.load_lists();
  place_ = service_.rotation().place();
  for_each_change(in_force_, wanted, [&](std::string command, const std::string& origin) {
    ++changes_;
    shell_.submit(std::move(command), origin);
  });
  in_force_ = std::move(wanted);
  return {};
}

// A setting that the config has stopped naming goes back to its default, and one that it never named stays as
// the console left it. Some can fail here though they passed the rehearsal, as when a port is taken, so these
// go before all else, and are put back.
Result<> Reloader::apply_settings(const ConfigRun& wanted) {
  std::set<std::string> names;
  add_settings_named(in_force_, names);
  add_settings_named(wanted, names);
  auto before = service_.server().console.exact_values();
  std::vector<std::string> changed;
  for (const auto& [name, value] : wanted.settings) {
    if (!names.contains(name) || value == before[name]) continue;
    if (const Answer answer = set(name, value); !answer) {
      for (; !changed.empty(); changed.pop_back()) std::ignore = set(changed.back(), before[changed.back()]);
      return failure(answer);
    }
    changed.push_back(name);
  }
  changes_ = changed.size();
  return {};
}

// As with the server's own, one that the config has stopped naming goes back to its default.
void Reloader::plan_mode_settings(const ConfigRun& wanted) {
  std::map<std::pair<std::string, std::string>, std::string> before;
  for (const auto& [mode, settings] : in_force_.mode_settings) {
    for (const auto& [name, setting] : settings) {
      before[{mode, name}] = setting.value;
      awaiting_mode_[mode][name] = setting.initial;
    }
  }
  for (const auto& [mode, settings] : wanted.mode_settings) {
    for (const auto& [name, setting] : settings) {
      before.try_emplace({mode, name}, setting.initial);
      awaiting_mode_[mode][name] = setting.value;
    }
  }
  for (const auto& [key, value] : before) {
    if (awaiting_mode_[key.first][key.second] != value) ++changes_;
  }
}

void Reloader::apply_mode_settings() {
  Server& server = service_.server();
  const auto due = awaiting_mode_.extract(server.game.mode());
  if (!due) return;
  auto before = server.console.exact_values();
  for (const auto& [name, value] : due.mapped()) {
    // It fails only if the mode's file has been replaced by one with other settings.
    const Answer answer = value == before[name] ? Answer() : set(name, value);
    if (!answer) server.connections.transport().log(answer_text(answer));
  }
}

Answer Reloader::set(const std::string& name, const std::string& value) {
  Call call{.words = Arguments({}), .caller = shell_.caller()};
  return service_.server().console.run(std::array<std::string, 3>{"set", name, value}, call);
}

}  // namespace fogline
