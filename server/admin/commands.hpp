// The server's console commands and settings, a file for each topic.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/protocol/key_files.hpp"
#include "server/admin/tick_times.hpp"
#include "server/core/server.hpp"

namespace fogline {

inline constexpr std::size_t max_chat_bytes = 300;

// All that needs neither a file nor a socket. Both arguments must outlive the console.
void add_commands(Server& server, const TickTimes& times);

// `kept` must outlive the console too.
void add_operator_commands(Server& server, KeyList& kept);

void add_fog_commands(Server& server);
void add_world_commands(Server& server);
void add_player_commands(Server& server);
void add_team_commands(Server& server);
void add_spectator_commands(Server& server);
void add_status_commands(Server& server, const TickTimes& times);
void add_settings(Server& server);

// Reads a PLAYER argument. It returns null only after refusing the words.
Pilot* read_pilot(const Server& server, Arguments& words);
// The same, for commands that make no sense for a bot. It finds spectators too.
Client* read_client(const Server& server, Arguments& words);
// Takes the rest of the words as something to say, unless the caller is muted or has said too much.
Result<std::string> read_chat(Server& server, Call& call);
std::function<std::vector<std::string>()> pilot_names(const Server& server);

// Tells everyone else what a player did with an operator's rights. The server's own console acts unannounced.
void announce_act(Server& server, const Caller& caller, std::string_view act);

Setting password_setting(std::string name, std::string help,
                         std::function<Result<>(const std::string&)> change);

}  // namespace fogline
