#include "server/admin/rotation.hpp"

#include <array>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_entries = 256;
constexpr float roundless_minutes = 10;

}  // namespace

std::string MatchSetup::text() const {
  return (mode.empty() ? "a new round" : mode) + (map.empty() ? "" : " on " + map) +
         (preset.empty() ? "" : " in " + preset);
}

Rotation::Rotation(Server& server) : server_(server) {
  Console& console = server.console;
  console.add({"rotation", "", "List the maps, modes and weather that the server goes round.", Access::anyone,
               [this](Call&) { return listing(); }});
  console.add({"rotation add", "MAP MODE [PRESET]", "Add an entry to the rotation.", Access::op,
               [this](Call& call) { return add(call); },
               [&paths = server.paths] {
                 std::vector<std::string> names;
                 for (const SearchPath* search : {&paths.maps, &paths.modes, &paths.presets})
                   std::ranges::move(search->names(), std::back_inserter(names));
                 return names;
               }});
  console.add({"rotation clear", "", "Empty the rotation, so that the map and the mode stay.", Access::op,
               [this](Call& call) {
                 return call.words.finish().map([&] {
                   entries_.clear();
                   next_ = 0;
                   started_ = false;
                   return listing();
                 });
               }});
  console.add({"next", "", "Load the rotation's next entry now.", Access::op,
               [this](Call& call) { return next(call); }});

  server.game.listen([this](const MatchEvent& event) {
    if (event.type == MatchEvent::Type::round_began) round_began_s_ = server_.world.time_s();
    if (event.type == MatchEvent::Type::round_ended && upcoming() != nullptr)
      server_.connections.broadcast({.text = "next: " + upcoming()->text()});
    if (event.type == MatchEvent::Type::break_over && (is_loading() || move_on())) server_.game.hold_break();
  });
}

std::string Rotation::listing() const {
  std::vector<std::string> lines;
  lines.reserve(entries_.size());
  for (const MatchSetup& entry : entries_) {
    lines.push_back(fmt::format("{} {}{}{}", entry.map, entry.mode,
                                entry.preset.empty() ? "" : " " + entry.preset,
                                &entry == upcoming() ? " (next)" : ""));
  }
  return lines.empty() ? "the rotation is empty" : joined(lines, "\n");
}

Answer Rotation::add(Call& call) {
  MatchSetup entry{lower_case(call.words.word("the map")), lower_case(call.words.word("the mode"))};
  if (call.words.left() > 0) entry.preset = lower_case(call.words.word("the preset"));
  if (entry.map.empty() || entry.mode.empty()) call.words.refuse("an entry needs a map and a mode");
  if (entries_.size() == most_entries)
    call.words.refuse(fmt::format("the rotation may have at most {} entries", most_entries));
  return call.words.finish().and_then([&] { return check(entry); }).map([&] {
    entries_.push_back(entry);
    return fmt::format("entry {} is {}", entries_.size(), entry.text());
  });
}

Answer Rotation::next(Call& call) {
  if (const auto started = call.words.finish().and_then([&] { return move_on(); }); !started)
    return failure(started);
  announce_act(server_, call.caller, "moved on to " + loading_->text());
  call.pending = [this] {
    finish_loading();
    return is_loading() ? std::nullopt : std::optional(outcome_);
  };
  return {};
}

Result<> Rotation::check(const MatchSetup& setup) const {
  const SearchPaths& paths = server_.paths;
  if (!setup.map.empty()) {
    const auto path = paths.maps.find(setup.map);
    const auto map = path.and_then(read_text_file).and_then([&](const std::string& text) {
      return parse_map(text, path->filename().string());
    });
    if (!map) return failure(map);
  }
  if (!setup.mode.empty()) {
    if (const auto path = paths.modes.find(setup.mode); !path) return failure(path);
  }
  if (setup.preset.empty()) return {};
  return load_preset(paths.presets, setup.preset, server_.settings.fog_epsilon).map([](const Preset&) {});
}

Result<> Rotation::load(const MatchSetup& setup) {
  if (is_loading()) return fail("the server is already changing to {}", loading_->text());
  return check(setup)
      .and_then([&] { return setup.map.empty() ? Result<>() : server_.change_map(setup.map, {}); })
      .and_then([&] { return setup.preset.empty() ? Result<>() : apply_preset(setup.preset); })
      .map([&] { loading_ = setup; });
}

// A file that has gone or broken since its entry was added costs that entry, and not the rotation.
Result<> Rotation::move_on() {
  if (entries_.empty()) return fail("the rotation is empty; see 'help rotation'");
  for (std::size_t skipped = 0; skipped < entries_.size(); ++skipped) {
    const std::size_t index = (next_ + skipped) % entries_.size();
    if (const auto usable = check(entries_[index]); !usable) {
      log(fmt::format("skipping {}: {}", entries_[index].text(), usable.error()));
    } else {
      return load(entries_[index]).map([&] {
        next_ = (index + 1) % entries_.size();
        started_ = true;
      });
    }
  }
  return fail("no entry of the rotation can be loaded; the log says why");
}

// It goes on after the entry that was last played, or failing that at the one that was next, or at its
// number.
void Rotation::resume(const Place& place) {
  if (started_ || entries_.empty() || place.entries.empty()) return;
  // An entry may be listed twice, so the nearest counts.
  const auto moved_to = [&](std::size_t old) {
    const auto distance = [&](std::size_t index) { return index > old ? index - old : old - index; };
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i] == place.entries[old] && (!nearest || distance(i) < distance(*nearest))) nearest = i;
    }
    return nearest;
  };
  const auto played = moved_to((place.next + place.entries.size() - 1) % place.entries.size());
  next_ = (played ? *played + 1 : moved_to(place.next).value_or(place.next)) % entries_.size();
  started_ = true;
}

void Rotation::tick() {
  finish_loading();
  if (entries_.empty() || is_loading() || server_.game.has_rounds()) return;
  const float limit_minutes = server_.game.rules().time_limit_minutes;
  if (server_.world.time_s() - round_began_s_ < 60 * (limit_minutes > 0 ? limit_minutes : roundless_minutes))
    return;
  round_began_s_ = server_.world.time_s();
  if (const auto moved = move_on(); !moved) log(moved.error());
}

// Before the mode starts, so that a mode with weather of its own starts from the preset and is not overruled.
Result<> Rotation::apply_preset(const std::string& preset) {
  server_.weather.leave_mode();
  const std::array<std::string, 2> words{"preset", preset};
  return server_.weather.change(words, {}, Weather::Author::admin).map([](const std::string&) {});
}

// A mode that stays is not loaded again, and so keeps what it carries from round to round.
void Rotation::finish_loading() {
  if (!is_loading() || !server_.finish_map_change()) return;
  const MatchSetup setup = *std::exchange(loading_, std::nullopt);
  Result<> done;
  if (!setup.mode.empty() && setup.mode != server_.game.mode()) {
    done = server_.paths.modes.find(setup.mode).and_then([&](const auto& path) {
      return server_.game.load(path).map(mode_loaded);
    });
  } else if (setup.map.empty()) {
    server_.game.restart();  // as a change of map has done by itself
  }
  outcome_ = done.map([&] { return "now playing " + setup.text(); });
  log(outcome_ ? *outcome_ : fmt::format("cannot load {}: {}", setup.text(), outcome_.error()));
}

}  // namespace fogline
