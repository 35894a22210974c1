#include "client/ui/preferences.hpp"

#include <algorithm>

#include "client/discovery/discovery_commands.hpp"
#include "client/render/render_scale.hpp"
#include "common/base/files.hpp"
#include "common/base/lines.hpp"
#include "common/base/syntax.hpp"
#include "common/base/text.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_recent = 8;
constexpr std::string_view file_heading =
    "# Fogline's settings, format 1. 'set' in the game's console explains each.\n";

Setting key_setting(const ActionInfo& action, std::string& key) {
  return {fmt::format("key_{}", action.name), fmt::format("{}.", action.help), Access::anyone,
          [&key] { return key; },
          [&key](Arguments& words) -> Result<> {
            const std::string name = joined(words.rest());
            if (!Keys::is_key_name(name)) return fail("'{}' is not the name of a key", printable(name, 40));
            key = name;
            return {};
          }};
}

Setting recent_setting(std::vector<std::string>& recent) {
  return {"recent", "The servers last joined.", Access::anyone, [&recent] { return joined(recent); },
          [&recent](Arguments& words) -> Result<> {
            const auto statements = parse_statements(printable(joined(words.rest())));
            if (!statements) return failure(statements);
            recent = statements->empty() ? std::vector<std::string>{} : statements->front().words;
            recent.resize(std::min(recent.size(), most_recent));
            return {};
          }};
}

Setting render_scale_setting(float& scale) {
  Setting setting =
      number_setting("render_scale", "The share of its size at which the landscape is drawn: auto, or",
                     Access::anyone, scale, least_render_scale, 1);
  setting.get = [&scale, number = setting.get] { return scale == 0 ? "auto" : number(); };
  setting.set = [&scale, number = setting.set](Arguments& words) {
    return words.take("auto") ? words.finish().map([&] { scale = 0; }) : number(words);
  };
  return setting;
}

// The setting that a line names, or nothing for a blank line or a comment.
Result<std::string> apply_line(std::string_view line, std::vector<Setting>& settings) {
  const auto statements = parse_statements(line, {}, Syntax::values);
  if (!statements) return failure(statements);
  if (statements->empty()) return "";
  if (statements->size() > 1) return fail("a line holds one setting");
  Arguments words(statements->front().words);
  words.take("set");
  std::string name = lower_case(words.word("the setting"));
  const auto setting = std::ranges::find(settings, name, &Setting::name);
  if (setting == settings.end()) return fail("unknown setting '{}'", printable(name, 40));
  return setting->set(words).map([&] { return name; });
}

}  // namespace

void Preferences::remember_server(const std::string& address) {
  std::erase(recent, address);
  recent.insert(recent.begin(), address);
  recent.resize(std::min(recent.size(), most_recent));
}

std::vector<Setting> settings_of(Preferences& preferences) {
  constexpr Access anyone = Access::anyone;
  std::vector<Setting> settings{
      text_setting("name", "Your name, from the next time that you join.", anyone, preferences.name,
                   max_name_bytes),
      number_setting("mouse", "How fast the mouse turns the craft.", anyone, preferences.mouse, 0.05f, 10),
      integer_setting("invert", "1 makes pulling back look up.", anyone, preferences.invert, 0, 1),
      integer_setting("aim_assist", "1 steadies the aim of keys and gamepads.", anyone,
                      preferences.aim_assist, 0, 1),
      number_setting("volume", "How loud the game is.", anyone, preferences.volume, 0, 1),
      number_setting("fov", "The field of view from top to bottom, in degrees.", anyone, preferences.fov, 30,
                     120),
      choice_setting("quality", "Detail; it never changes the range of view.", anyone, preferences.quality,
                     {"auto", "low", "medium", "high"}),
      render_scale_setting(preferences.render_scale),
      integer_setting("max_fps", "Frames a second; 0 follows the display.", anyone, preferences.max_fps, 0,
                      1000),
      master_setting(preferences.master),
      recent_setting(preferences.recent)};
  for (std::size_t i = 0; i < actions.size(); ++i)
    settings.push_back(key_setting(actions[i], preferences.keys.names[i]));
  return settings;
}

PreferenceFile::PreferenceFile(std::filesystem::path path, Preferences& preferences)
    : path_(std::move(path)), settings_(settings_of(preferences)), saved_(values()) {}

PreferenceFile::Values PreferenceFile::values() const {
  Values now;
  for (const Setting& setting : settings_) now[setting.name] = setting.get();
  return now;
}

Result<> PreferenceFile::load() {
  const Result<> read = read_lines(path_, file_heading, [&](const std::string& line) {
    return apply_line(line, settings_).map([](const std::string&) {});
  });
  saved_ = values();
  return read;
}

Result<> PreferenceFile::save_changes() {
  Values changed = values();
  const Values before = std::exchange(saved_, changed);
  std::erase_if(changed, [&](const auto& entry) { return before.at(entry.first) == entry.second; });
  if (changed.empty()) return {};

  // The file is read afresh, since the player or another copy of the game may have changed it.
  Preferences scratch;
  std::vector<Setting> scratch_settings = settings_of(scratch);
  std::string text;
  const Result<> read = read_lines(path_, file_heading, [&](const std::string& line) {
    return apply_line(line, scratch_settings).map([&](const std::string& name) {
      if (!changed.contains(name)) text += line;
    });
  });
  end_last_line(text);
  for (const auto& [name, value] : changed) text += quoted(std::vector{name, value}) + "\n";
  return read.and_then([&] { return replace_file(path_, text); });
}

}  // namespace fogline
