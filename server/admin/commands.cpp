#include "server/admin/commands.hpp"

namespace fogline {

void add_commands(Server& server, const TickTimes& times) {
  add_fog_commands(server);
  add_world_commands(server);
  add_player_commands(server);
  add_team_commands(server);
  add_spectator_commands(server);
  add_status_commands(server, times);
  add_settings(server);
}

Pilot* read_pilot(const Server& server, Arguments& words) {
  const auto pilot = server.world.find_pilot(words.word("the player"));
  if (!pilot) words.refuse(pilot.error());
  return pilot.value_or(nullptr);
}

Client* read_client(const Server& server, Arguments& words) {
  const auto found = server.world.find_person(words.word("the player"));
  if (!found) words.refuse(found.error());
  const Pilot* pilot = found.value_or(nullptr);
  if (pilot == nullptr) return nullptr;
  if (pilot->is_bot) words.refuse(fmt::format("{} is a bot; 'bots N' adds and removes them", pilot->name));
  return server.connections.client_of(pilot->id);
}

std::function<std::vector<std::string>()> pilot_names(const Server& server) {
  return [&server] {
    std::vector<std::string> names;
    for (const Pilot* pilot : server.world.pilots()) names.push_back(quoted(std::span(&pilot->name, 1)));
    return names;
  };
}

void announce_act(Server& server, const Caller& caller, std::string_view act) {
  const Notice notice{.text = fmt::format("{} {}", caller.name, act)};
  if (caller.access == Access::op) server.connections.broadcast(notice, caller.player);
  if (caller.access == Access::anyone) server.connections.announce(notice, caller.player);
}

}  // namespace fogline
