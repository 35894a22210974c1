#include "server/modes/declarations.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "common/base/text.hpp"
#include "server/modes/imports.hpp"

namespace fogline {
namespace {

template <typename Entry>
std::span<const Entry> entries(const Entry* list) {
  std::size_t count = 0;
  while (list != nullptr && list[count].name != nullptr) ++count;
  return {list, count};
}

bool is_word(std::string_view name) {
  return !name.empty() &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

Answer run(const FoglineCommand& command, void* game, const World& world, Call& call) {
  if (call.caller.player && world.pilot(*call.caller.player) == nullptr)
    return fail("a spectator cannot use '{}'", command.name);
  constexpr std::string_view error_prefix = "error: ";
  const char* reply = command.run(game, call.caller.player.value_or(FOGLINE_NOBODY),
                                  printable(joined(call.words.rest())).c_str());
  const std::string text = printable_lines(reply != nullptr ? reply : "");
  return text.starts_with(error_prefix) ? fail("{}", text.substr(error_prefix.size())) : Answer(text);
}

}  // namespace

Result<> Declarations::check(const Module& module) const {
  std::vector<std::string> names;
  for (const FoglineCommand& command : entries(module.exports().commands)) {
    names.emplace_back(command.name);
    if (command.run == nullptr) return fail("its command '{}' has nothing to run", printable(command.name));
  }
  for (const FoglineSetting& setting : entries(module.exports().settings)) {
    names.emplace_back(setting.name);
    const bool is_within = setting.least <= setting.initial && setting.initial <= setting.most;
    if (!is_within) return fail("its setting '{}' starts outside its limits", printable(setting.name));
  }
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (!is_word(name)) return fail("'{}' is not one word in lower case", printable(name));
    const bool is_last_modes = settings_.contains(name) || std::ranges::count(commands_, name) > 0;
    if (!seen.insert(name).second || (console_.knows(name) && !is_last_modes))
      return fail("the name '{}' is taken", name);
  }
  return {};
}

void Declarations::replace(const std::string& mode, const Module& module) {
  for (const std::string& name : std::exchange(commands_, {})) console_.remove_command(name);
  for (const auto& [name, value] : std::exchange(settings_, {})) console_.remove_setting(name);
  for (const FoglineCommand& command : entries(module.exports().commands)) {
    commands_.emplace_back(command.name);
    console_.add(
        {command.name, mode_text(command.usage, max_title_bytes), mode_text(command.help, max_text_bytes),
         command.for_operators ? Access::op : Access::anyone,
         [this, &command, game = module.game()](Call& call) { return run(command, game, world_, call); }});
  }
  for (const FoglineSetting& setting : entries(module.exports().settings)) {
    float& value = values_.try_emplace({mode, setting.name}, setting.initial).first->second;
    value = std::clamp(value, setting.least, setting.most);
    settings_[setting.name] = &value;
    console_.add(number_setting(setting.name, mode_text(setting.help, max_text_bytes), Access::op, value,
                                setting.least, setting.most));
  }
}

float Declarations::setting(std::string_view name) const {
  const auto found = settings_.find(name);
  return found != settings_.end() ? *found->second : 0;
}

}  // namespace fogline
