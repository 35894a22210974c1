// A console's commands and settings. Each is declared once, with its help, its limits and who may use it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/arguments.hpp"
#include "common/base/result.hpp"
#include "common/base/statement.hpp"

namespace fogline {

enum class Access : std::uint8_t { anyone, op, console };

inline constexpr std::string_view how_to_be_operator =
    "; ask the admin to 'op' you, or type 'login PASSWORD' in the console";

struct Caller {
  Access access = Access::console;
  std::string name = "console";
  std::optional<int> player{};  // set if the caller is in the match
};

// A reply, which may be empty or have several lines, or the reason for a refusal.
using Answer = Result<std::string>;

// One run of one command.
struct Call {
  Arguments words;
  const Caller& caller;
  // A command that takes time sets this, and is asked until it has an answer. Later commands wait.
  std::function<std::optional<Answer>()> pending{};
  // A command may also hand back statements to run next, as `exec` does.
  std::optional<std::vector<Statement>> script{};
  std::string script_origin{};  // the file that holds this command, until it names that of its `script`
};

struct ConsoleCommand {
  std::string name;  // one word or two
  std::string usage;
  std::string help;
  Access access = Access::console;
  std::function<Answer(Call&)> run;
  std::function<std::vector<std::string>()> choices{};  // for completing its arguments
  bool takes_file = false;                              // so file names complete too
};

struct Setting {
  std::string name;
  std::string help;
  Access access = Access::console;  // to change it
  std::function<std::string()> get;
  std::function<Result<>(Arguments&)> set;
  bool secret = false;  // never shown, logged or kept in the history
  // The word that would set it to what it is now, where `get` shows something else.
  std::function<std::string()> exact{};
  bool takes_file = false;
};

class Console {
 public:
  struct Hooks {
    std::function<void()> quit{};
    // Told of each command that took more than anyone's rights, with secrets left out.
    std::function<void(const Caller&, std::string_view command)> audit{};
    // Gets the statements that name no command or setting here. Without it they are refused.
    std::function<Answer(Call&, Words statement)> forward{};
  };

  // Starts with help, echo, exec, set and quit.
  explicit Console(Hooks hooks);
  Console(const Console&) = delete;  // its own commands point back at it
  Console& operator=(const Console&) = delete;

  void add(ConsoleCommand command);
  void add(Setting setting);
  void remove_command(std::string_view name) { commands_.erase(std::string(name)); }
  void remove_setting(std::string_view name) { settings_.erase(std::string(name)); }
  // Whether a setting has this name, or a command starts with it.
  bool knows(std::string_view name) const {
    return has_command(name) || settings_.contains(name) || !words_after(name).empty();
  }
  void set_access(std::string_view command, Access access);
  bool has_command(std::string_view name) const { return commands_.contains(name); }

  Answer run(Words statement, Call& call);

  // For each setting, the word that would set it to what it is now. Secrets are among them.
  std::map<std::string, std::string> exact_values() const;

  // The words that could replace the last, unfinished word of a line.
  std::vector<std::string> completions(std::string_view line) const;

 private:
  const ConsoleCommand* find(Words statement) const;
  std::vector<std::string> words_after(std::string_view command) const;
  bool takes_file(Words statement) const;
  Answer unknown_command(Words statement, Call& call) const;
  Answer help(Call& call) const;
  Answer set(Call& call) const;

  Hooks hooks_;
  std::map<std::string, ConsoleCommand, std::less<>> commands_;
  std::map<std::string, Setting, std::less<>> settings_;
};

// What Tab adds to a line: as much as its completions agree on.
std::string completion_suffix(std::string_view line, std::span<const std::string> options);

// Whether a typed line may hold a password, and so must stay out of any history.
bool may_hold_secret(std::string_view line);

// Declarations for the usual kinds of setting. The value must outlive the console.
Setting number_setting(std::string name, std::string help, Access access, float& value, float least,
                       float most);
Setting integer_setting(std::string name, std::string help, Access access, int& value, int least, int most);
Setting text_setting(std::string name, std::string help, Access access, std::string& value,
                     std::size_t max_bytes);
Setting choice_setting(std::string name, std::string help, Access access, int& value,
                       std::vector<std::string_view> options);
// The same setting, calling `changed` after each change.
Setting on_change(Setting setting, std::function<void()> changed);

}  // namespace fogline
