#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

std::string with_note(const std::string& text, const std::string& note) {
  return note.empty() ? text : text + "; " + note;
}

Answer change_fog(Server& server, const Caller& caller, Words words, const Pilot* pilot = nullptr) {
  const Weather::Whose whose = pilot != nullptr ? Weather::Whose(pilot->id) : std::nullopt;
  const auto note = server.weather.change(words, whose, Weather::Author::admin);
  if (!note) return failure(note);
  std::string now = with_note(server.weather.description(whose), *note);
  announce_act(server, caller, fmt::format("set {}{}", pilot != nullptr ? pilot->name + "'s " : "", now));
  return now;
}

// The handler of `fog NAME ...`, which hands on all that follows `fog`.
auto changer(Server& server, std::string_view name) {
  return [&server, name](Call& call) {
    const Words rest = call.words.rest();
    std::vector<std::string> words{std::string(name)};
    words.insert(words.end(), rest.begin(), rest.end());
    return change_fog(server, call.caller, words);
  };
}

Answer fog_for(Server& server, Call& call) {
  const Pilot* pilot = read_pilot(server, call.words);
  const Words change = call.words.rest();
  if (const auto done = call.words.finish(); !done) return failure(done);
  return change.empty() ? server.weather.description(pilot->id)
                        : change_fog(server, call.caller, change, pilot);
}

std::string report_common_fog(Server& server, const Caller& caller, const std::string& note) {
  std::string now = with_note(server.weather.description(), note);
  announce_act(server, caller, "set " + now);
  return now;
}

Answer cycle(Server& server, Call& call) {
  Result<std::string> note;
  if (call.words.take("off")) {
    if (const auto done = call.words.finish(); !done) return failure(done);
    note = server.weather.stop_cycle() ? "the cycle has stopped" : "no cycle was running";
  } else if (call.words.take("on") || call.words.take("resume")) {
    note = call.words.finish().and_then([&] { return server.weather.resume_cycle(); });
    if (!note) return note;
  } else {
    const float seconds = call.words.number("each fade's time", 0.1f, longest_fade_s);
    if (call.words.left() == 0) call.words.refuse("a preset is missing");
    const Words presets = call.words.rest();
    note = call.words.finish().and_then([&] { return server.weather.start_cycle(seconds, presets); });
    if (!note) return note;
  }
  return report_common_fog(server, call.caller, *note);
}

// `time` and `sky` differ only in which part of the sky they set.
auto sky_changer(Server& server, void (Weather::*set)(float, float), std::string_view what, float most) {
  return [&server, set, what, most](Call& call) -> Answer {
    if (call.words.left() > 0) {
      const float value = call.words.number(what, 0, most);
      const float seconds =
          call.words.left() > 0 ? call.words.number("the fade's time", 0, longest_fade_s) : 0;
      if (const auto done = call.words.finish(); !done) return failure(done);
      (server.weather.*set)(value, seconds);
    }
    const Sky sky = server.weather.sky();
    return fmt::format("time {:.4g}, sky {:.3g}", sky.hour, sky.clouds);
  };
}

}  // namespace

void add_fog_commands(Server& server) {
  Console& console = server.console;
  const auto presets = [&server] { return server.paths.presets.names(); };

  console.add({"fog", "", "Show the fog and its range of view.", Access::anyone,
               [&server](Call& call) { return server.weather.description(call.caller.player); }});
  for (const FogChange& change : fog_changes()) {
    console.add({fmt::format("fog {}", change.name), std::string(change.usage), std::string(change.help),
                 Access::op, changer(server, change.name)});
  }
  console.add({"fog preset", "[NAME]", "Apply a preset, or list them.", Access::op,
               [presets, apply = changer(server, "preset")](Call& call) {
                 return call.words.left() == 0 ? "presets: " + joined(presets(), " ") : apply(call);
               },
               presets});
  console.add({"fog fade", "SECONDS CHANGE", "Make a change gradually: fog fade 10 range 300.", Access::op,
               changer(server, "fade")});
  console.add({"fog cycle", "SECONDS PRESET... | off | resume",
               "Fade from each preset to the next, round and round.", Access::op,
               [&server](Call& call) { return cycle(server, call); }, presets});
  console.add({"fog reset", "", "Go back to the fog, the time and the sky that a server starts with.",
               Access::op, [&server](Call& call) {
                 return call.words.finish().map(
                     [&] { return report_common_fog(server, call.caller, server.weather.reset()); });
               }});
  console.add({"fog for", "PLAYER [CHANGE | reset]", "Give one player a fog of their own, or take it away.",
               Access::op, [&server](Call& call) { return fog_for(server, call); }, pilot_names(server)});
  console.add({"time", "[HOUR [SECONDS]]", "Set the time of day, from 0 to 24, at once or over some seconds.",
               Access::op, sky_changer(server, &Weather::set_hour, "the hour", 24)});
  console.add({"sky", "[CLOUDS [SECONDS]]", "Set the cloud cover, from 0 to 1, at once or over some seconds.",
               Access::op, sky_changer(server, &Weather::set_clouds, "the cloud cover", 1)});
  console.add({"configstrings", "", "List the configstrings.", Access::anyone, [&server](Call& call) {
                 const Configstrings& strings = server.weather.published(call.caller.player)->strings;
                 std::vector<std::string> lines;
                 lines.reserve(strings.size());
                 for (std::size_t i = 0; i < strings.size(); ++i) {
                   lines.push_back(fmt::format("{:<13} \"{}\"", configstring_names[i], strings[i]));
                 }
                 return call.words.finish().map([&] { return joined(lines, "\n"); });
               }});
}

}  // namespace fogline
