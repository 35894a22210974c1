#include "client/ui/match_page.hpp"

#include <array>
#include <charconv>
#include <map>

#include "common/base/files.hpp"

namespace fogline {
namespace {

constexpr int most_bots = 32;
constexpr std::string_view same_weather = "as it is";
constexpr std::array<std::string_view, 3> team_choices{"as the mode has it", "free for all",
                                                       "Red against Blue"};
constexpr std::array<std::string_view, 3> team_settings{"default", "0", "1"};
constexpr std::array<std::string_view, 3> skills{"easy", "normal", "hard"};

std::string mode_note(const std::string& mode) {
  const std::map<std::string, std::string> notes{
      {"capture", "Steal the other side's flag. Whoever carries it glows."},
      {"dogfight", "Shoot the others down before they find you."},
      {"freeflight", "No guns and no damage."},
      {"hunt", "The prey are unarmed, and see further than the hunters."},
      {"storm", "Be the last one flying inside a closing wall of fog."}};
  return notes.contains(mode) ? notes.at(mode) : "";
}

}  // namespace

void MatchPage::open(Session* shared) {
  if (std::exchange(shared_, shared != nullptr) && shared == nullptr) *this = {};
  if (shared == nullptr) {
    const SearchPaths paths = SearchPaths::standard();
    mode_.names = paths.modes.names();
    map_.names = paths.maps.names();
    weather_.names = paths.presets.names();
    present_map_ = MatchPage().map_.value;
    return;
  }
  const std::string& map = shared->replica().configstrings()[cs_map];
  present_map_ = map.substr(0, map.rfind(' '));
  mode_ = {shared->scoreboard().mode};
  map_ = {present_map_};
  weather_ = {std::string(same_weather)};
  mode_.listing.ask(*shared, "mode");
  map_.listing.ask(*shared, "map");
  weather_.listing.ask(*shared, "fog preset");
  bots_reply_ = shared->command("bots");
}

void MatchPage::take_replies() {
  for (Choice* choice : {&mode_, &map_, &weather_}) {
    if (!choice->names.empty()) continue;
    choice->names = choice->listing.names();
    if (choice == &weather_ && !choice->names.empty()) choice->names.emplace_back(same_weather);
  }
  if (!bots_reply_ || !*bots_reply_) return;
  const std::string reply = (*std::exchange(bots_reply_, nullptr))->value_or("");
  std::from_chars(reply.data() + (reply.find(' ') + 1), reply.data() + reply.size(), bots_);
}

// The mode comes after what it starts from. A map takes a moment to make, so one that stays is not named.
std::string MatchPage::commands() const {
  std::string text;
  if (map_.value != present_map_) text += with_word("map", map_.value) + "; ";
  if (weather_.value != same_weather) text += with_word("fog preset", weather_.value) + "; ";
  return text + fmt::format("set teams {}; set bot_skill {}; {}; bots {}", team_settings[teams_],
                            skills[skill_], with_word("mode", mode_.value), bots_);
}

Rows MatchPage::rows(const MenuHooks& hooks, const Session* session, const std::function<void()>& resume) {
  take_replies();
  Rows rows{
      choice_row("Mode", mode_.value, mode_.names, mode_note(mode_.value)),
      choice_row("Map", map_.value, map_.names),
      choice_row("Weather", weather_.value, weather_.names, "What the fog hides is never sent to anyone."),
      choice_row("Teams", teams_, team_choices),
      number_row("Bots", bots_, most_bots, "They see no more than you do."),
      choice_row("Their skill", skill_, skills)};
  const auto command = [&](std::string text) {
    return [&hooks, resume, text = std::move(text)] { hooks.run(text), resume(); };
  };
  if (shared_) {
    rows.push_back({.label = "Start on this server",
                    .note = "Everyone stays, and a new round begins.",
                    .choose = command(commands())});
  } else {
    rows.push_back({.label = "Start",
                    .note = "A private game, which nobody else can join.",
                    .choose = [this, &hooks] { hooks.start(commands(), false); }});
    rows.push_back({.label = "Host for friends",
                    .note = "Opens the game to the network, and shows you the address to give them.",
                    .choose = [this, &hooks] { hooks.start(commands(), true); }});
  }
  if (session != nullptr && session->is_operator()) {
    rows.push_back({.label = "Restart this round", .choose = command("restart")});
    rows.push_back({.label = "Fog panel", .choose = [&hooks] { hooks.run("fogpanel on"); }});
  }
  if (shared_)
    rows.push_back({.label = "Leave for a private game", .choose = [&hooks] { hooks.run("solo"); }});
  return rows;
}

}  // namespace fogline
