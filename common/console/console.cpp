#include "common/console/console.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "common/base/named_file.hpp"
#include "common/base/syntax.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::size_t shown_bytes = 40;
constexpr std::array<std::string_view, 3> who_may{"anyone", "operators", "the server's console"};

std::string synopsis(const ConsoleCommand& command) {
  return command.usage.empty() ? command.name : command.name + " " + command.usage;
}

std::string shown_value(const Setting& setting) {
  const std::string value = setting.get();
  if (setting.secret) return value.empty() ? "(not set)" : "(set)";
  return value.empty() ? "\"\"" : value;
}

std::string suggestion(std::string_view word, std::span<const std::string> known, std::string_view before) {
  const auto close = nearest(word, known);
  return close ? fmt::format("; did you mean '{}{}'?", before, *close) : "";
}

Result<> permit(const Caller& caller, Access needed, std::string_view what) {
  if (caller.access >= needed) return {};
  return fail("only {} may use '{}'{}", who_may[static_cast<std::size_t>(needed)], what,
              needed == Access::op ? how_to_be_operator : "");
}

Answer exec(Call& call) {
  const std::string path = named_file(call.words.word("the file"), call.script_origin).string();
  if (path.empty()) call.words.refuse("the file is missing");
  if (const auto done = call.words.finish(); !done) return failure(done);
  auto script =
      read_text_file(path).and_then([&](const std::string& text) { return parse_statements(text, path); });
  if (!script) return failure(script);
  call.script = std::move(*script);
  call.script_origin = path;
  return {};
}

// The paths that start with `typed`. A folder ends in a slash, and hidden files show only after a dot.
std::vector<std::string> file_completions(std::string_view typed) {
  constexpr std::size_t most_files = 1000;
  const std::string slashes{'/', static_cast<char>(std::filesystem::path::preferred_separator)};
  const std::string folder(typed.substr(0, typed.find_last_of(slashes) + 1));
  const std::string_view start = typed.substr(folder.size());
  std::vector<std::string> paths;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    const std::string name = entry.path().filename().string();
    // A name that needs quotes would be read as several words, or as further commands.
    const bool plain = name == printable(name) && name.find_first_of(" ;\"") == std::string::npos;
    if (!plain || !name.starts_with(start) || (start.empty() && name.starts_with('.'))) continue;
    paths.push_back(folder + name + (entry.is_directory(unreadable) ? "/" : ""));
    if (paths.size() == most_files) break;
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

Console::Console(Hooks hooks) : hooks_(std::move(hooks)) {
  add({"help", "[COMMAND]", "List the commands, or explain one.", Access::anyone,
       [this](Call& call) { return help(call); }, [this] { return words_after(""); }});
  add({"echo", "WORDS", "Print the words, once all earlier commands are done.", Access::anyone,
       [](Call& call) { return joined(call.words.rest()); }});
  add({"exec",
       "FILE",
       "Run the commands in a file, stopping at the first error.",
       Access::console,
       exec,
       {},
       true});
  add({"set", "[NAME [VALUE]]", "List the settings, show one, or change it.", Access::anyone,
       [this](Call& call) { return set(call); },
       [this] {
         std::vector<std::string> names;
         names.reserve(settings_.size());
         for (const auto& entry : settings_) names.push_back(entry.first);
         return names;
       }});
  add({"quit", "", "Stop the program.", Access::console, [this](Call& call) -> Answer {
         if (const auto done = call.words.finish(); !done) return failure(done);
         hooks_.quit();
         return {};
       }});
}

void Console::add(ConsoleCommand command) {
  const std::string name = command.name;
  commands_.insert_or_assign(name, std::move(command));
}

void Console::add(Setting setting) {
  const std::string name = setting.name;
  settings_.insert_or_assign(name, std::move(setting));
}

void Console::set_access(std::string_view command, Access access) {
  commands_.find(command)->second.access = access;
}

Answer Console::run(Words statement, Call& call) {
  const ConsoleCommand* command = find(statement);
  if (command == nullptr) return unknown_command(statement, call);
  if (const auto allowed = permit(call.caller, command->access, command->name); !allowed)
    return failure(allowed);
  const Words arguments = statement.subspan(1 + std::ranges::count(command->name, ' '));
  call.words = Arguments(arguments);
  Answer answer = command->run(call);
  if (!answer && answer.error().ends_with(" is missing"))
    answer = fail("{}: {}", answer.error(), synopsis(*command));
  if (answer && command->access != Access::anyone && hooks_.audit)
    hooks_.audit(call.caller, joined(statement));
  return answer;
}

std::map<std::string, std::string> Console::exact_values() const {
  std::map<std::string, std::string> values;
  for (const auto& [name, setting] : settings_)
    values[name] = setting.exact ? setting.exact() : setting.get();
  return values;
}

const ConsoleCommand* Console::find(Words statement) const {
  const std::string first = lower_case(statement[0]);
  if (first.find(' ') != std::string::npos) return nullptr;
  if (statement.size() > 1) {
    if (const auto found = commands_.find(first + " " + lower_case(statement[1])); found != commands_.end()) {
      return &found->second;
    }
  }
  const auto found = commands_.find(first);
  if (found == commands_.end()) return nullptr;
  // `fog` takes no arguments, so a word after it must have been meant as one of its subcommands.
  const bool mistyped = statement.size() > 1 && found->second.usage.empty() && !words_after(first).empty();
  return mistyped ? nullptr : &found->second;
}

// The first words of all commands, or the second words of those that start with `command`.
std::vector<std::string> Console::words_after(std::string_view command) const {
  const std::string prefix = command.empty() ? "" : std::string(command) + " ";
  std::vector<std::string> words;
  for (const auto& entry : commands_) {
    if (!entry.first.starts_with(prefix)) continue;
    const std::string rest = entry.first.substr(prefix.size());
    std::string word = rest.substr(0, rest.find(' '));
    if (words.empty() || words.back() != word) words.push_back(std::move(word));
  }
  return words;
}

Answer Console::unknown_command(Words statement, Call& call) const {
  const std::string first = printable(lower_case(name_in(statement[0])), shown_bytes);
  const std::vector<std::string> seconds = first.empty() ? std::vector<std::string>{} : words_after(first);
  if (!seconds.empty()) {
    if (statement.size() == 1) return fail("'{}' needs one of: {}", first, joined(seconds, ", "));
    const std::string hint = suggestion(statement[1], seconds, first + " ");
    return fail("unknown command '{} {}'{}", first, printable(statement[1], shown_bytes),
                hint.empty() ? fmt::format("; see 'help {}'", first) : hint);
  }
  if (settings_.contains(first)) return fail("'{0}' is a setting; use 'set {0} VALUE'", first);
  if (hooks_.forward) return hooks_.forward(call, statement);
  const std::string hint = suggestion(first, words_after(""), "");
  return fail("unknown command '{}'{}", first, hint.empty() ? "; see 'help'" : hint);
}

Answer Console::help(Call& call) const {
  const Words topic_words = call.words.rest();
  const std::string topic = lower_case(joined(topic_words));
  if (const auto found = settings_.find(topic); found != settings_.end()) {
    return fmt::format("{} {}\n  {}", topic, shown_value(found->second), found->second.help);
  }
  std::vector<std::string> lines;
  for (const auto& [name, command] : commands_) {
    if (topic.empty()) {
      if (call.caller.access >= command.access)
        lines.push_back(fmt::format("{:<38} {}", synopsis(command), command.help));
    } else if (name == topic || name.starts_with(topic + " ")) {
      lines.push_back(fmt::format(
          "{}\n  {}{}", synopsis(command), command.help,
          hooks_.forward ? "" : fmt::format(" For {}.", who_may[static_cast<std::size_t>(command.access)])));
    }
  }
  if (topic.empty() && hooks_.forward)
    lines.emplace_back("Any other command goes to the server. Try 'help fog'.");
  if (!lines.empty()) return joined(lines, "\n");
  if (hooks_.forward) return hooks_.forward(call, std::vector<std::string>{"help", topic});
  return unknown_command(topic_words, call);
}

Answer Console::set(Call& call) const {
  if (call.words.left() == 0) {
    std::vector<std::string> lines;
    lines.reserve(settings_.size());
    for (const auto& [name, setting] : settings_) {
      lines.push_back(fmt::format("{:<18} {:<14} {}", name, shown_value(setting), setting.help));
    }
    return joined(lines, "\n");
  }
  const Words words = call.words.rest();
  const auto found = settings_.find(lower_case(words[0]));
  if (found == settings_.end()) {
    if (!hooks_.forward) {
      const std::string name = printable(lower_case(name_in(words[0])), shown_bytes);
      if (settings_.contains(name)) return fail("put a space after the name, and no '=': set {} VALUE", name);
      return fail("unknown setting '{}'{}", name, suggestion(name, commands_.at("set").choices(), ""));
    }
    std::vector<std::string> statement{"set"};
    statement.insert(statement.end(), words.begin(), words.end());
    return hooks_.forward(call, statement);
  }
  const Setting& setting = found->second;
  if (words.size() > 1) {
    Arguments value(words.subspan(1));
    const Result<> changed = permit(call.caller, setting.access, "set " + setting.name).and_then([&] {
      return setting.set(value);
    });
    if (!changed) return failure(changed);
    if (hooks_.audit) hooks_.audit(call.caller, fmt::format("set {} {}", setting.name, shown_value(setting)));
  }
  return fmt::format("{} {}", setting.name, shown_value(setting));
}

bool Console::takes_file(Words statement) const {
  if (statement.size() == 2 && lower_case(statement[0]) == "set") {
    const auto setting = settings_.find(lower_case(statement[1]));
    return setting != settings_.end() && setting->second.takes_file;
  }
  const ConsoleCommand* command = find(statement);
  return command != nullptr && command->takes_file;
}

std::vector<std::string> Console::completions(std::string_view line) const {
  line.remove_prefix(line.rfind(';') + 1);
  const std::size_t last = line.rfind(' ') + 1;
  const auto before = parse_statements(line.substr(0, last));
  if (!before) return {};
  std::vector<std::string> options =
      words_after(before->empty() ? "" : lower_case(joined(before->back().words)));
  if (options.empty()) {
    const Words statement = before->back().words;
    const ConsoleCommand* command = find(statement);
    // Where both a name and a file would do, as for `mode`, a slash shows that a file is meant.
    const bool has_names = statement.size() == 1 && command != nullptr && command->choices;
    if (takes_file(statement) && (!has_names || line.find('/', last) != std::string_view::npos))
      return file_completions(line.substr(last));
    if (command != nullptr && command->choices) options = command->choices();
  }
  const std::string typed = lower_case(line.substr(last));
  std::erase_if(options, [&](const std::string& option) { return !lower_case(option).starts_with(typed); });
  return options;
}

std::string completion_suffix(std::string_view line, std::span<const std::string> options) {
  if (options.empty()) return {};
  std::string shared = options[0] + (options[0].ends_with('/') ? "" : " ");
  for (const std::string& option : options.subspan(1))
    shared.erase(std::ranges::mismatch(shared, option).in1, shared.end());
  const std::size_t typed = line.size() - (line.find_last_of(" ;") + 1);
  return shared.substr(std::min(typed, shared.size()));
}

bool may_hold_secret(std::string_view line) {
  const auto statements = parse_statements(line);
  if (!statements) return true;
  return std::ranges::any_of(*statements, [](const Statement& statement) {
    const std::optional<std::size_t> position = password_position(statement.words);
    return position && *position < statement.words.size();
  });
}

}  // namespace fogline
