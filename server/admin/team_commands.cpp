// Choosing a side, and talking to it.
#include <array>
#include <memory>

#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr std::array<std::string_view, 2> team_names{"red", "blue"};

// As for the common chat, a total rate keeps the traffic from growing with the square of the players.
using TeamAllowances = std::array<Allowance, team_names.size()>;

Answer choose_team(Server& server, Call& call) {
  if (!call.caller.player) return fail("only a player can choose a team");
  const Pilot& pilot = server.connections.client_of(*call.caller.player)->player->pilot;
  if (pilot.is_spectator) return fail("a spectator has no team; to fly, join again");
  if (call.words.left() > 0) {
    const int team = 1 + static_cast<int>(call.words.choice("the team", team_names));
    const auto changed = call.words.finish().and_then([&] { return server.game.change_team(pilot, team); });
    if (!changed) return failure(changed);
  }
  return pilot.team == 0 ? "you are in no team" : fmt::format("team {}", team_names.at(pilot.team - 1));
}

Answer say_team(Server& server, TeamAllowances& allowances, Call& call) {
  const int team =
      call.caller.player ? server.connections.client_of(*call.caller.player)->player->pilot.team : 0;
  if (team == 0) return fail("you are in no team; 'say' reaches everyone");
  const auto words = read_chat(server, call);
  if (!words) return failure(words);
  if (!allowances.at(team - 1).take(server.world.time_s()))
    return fail("the chat is too busy; wait a moment");
  const Notice notice{Notice::Topic::team_chat, fmt::format("{}: {}", call.caller.name, *words)};
  for (const Client* client : server.connections.players()) {
    if (client->player->pilot.team == team) server.connections.send(*client, notice);
  }
  server.connections.transport().log(
      fmt::format("{} team chat from {}", team_names.at(team - 1), notice.text));
  return {};
}

}  // namespace

void add_team_commands(Server& server) {
  const auto allowances = std::make_shared<TeamAllowances>(TeamAllowances{{{10, 30}, {10, 30}}});
  server.console.add({"team", "[red | blue]", "Show your team, or change it at the cost of your craft.",
                      Access::anyone, [&server](Call& call) { return choose_team(server, call); },
                      [] { return std::vector<std::string>(team_names.begin(), team_names.end()); }});
  server.console.add({"say_team", "WORDS", "Say something to your team.", Access::anyone,
                      [&server, allowances](Call& call) { return say_team(server, *allowances, call); }});
}

}  // namespace fogline
