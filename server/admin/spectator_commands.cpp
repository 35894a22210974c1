// Spectating, and choosing whom to follow.
#include "common/base/text.hpp"
#include "server/admin/commands.hpp"
#include "server/players/following.hpp"

namespace fogline {
namespace {

Answer choose_followed(Server& server, Call& call) {
  if (!call.caller.player) return fail("only a player can follow a pilot");
  Player& player = *server.connections.client_of(*call.caller.player)->player;
  const Pilot& own = player.pilot;
  if (!own.is_spectator && !own.out)
    return fail("only a spectator, or a pilot who is out of the round, may follow");
  const Pilot* wanted = next_to_follow(server.world, own, player.followed);
  if (call.words.left() > 0) {
    const auto named = server.world.find_pilot(joined(call.words.rest()));
    if (!named) return failure(named);
    wanted = *named;
  }
  if (wanted == nullptr) return fail("there is nobody to follow");
  if (!may_follow(own, *wanted))
    return fail("you may follow only {}", own.team != 0 ? "a team-mate who is still in" : "your killer");
  if (wanted != player.followed) follow(player, wanted);
  return "following " + wanted->name;
}

Answer spectate(Server& server, Call& call) {
  if (!call.caller.player) return fail("only a player can spectate");
  Client& client = *server.connections.client_of(*call.caller.player);
  return call.words.finish().and_then([&] { return server.connections.make_spectator(client); }).map([] {
    return "you are spectating; to fly, join again";
  });
}

}  // namespace

void add_spectator_commands(Server& server) {
  Console& console = server.console;
  console.add({"follow", "[PLAYER]",
               "Watch this pilot, or the next, while you spectate or are out of the round.", Access::anyone,
               [&server](Call& call) { return choose_followed(server, call); }, pilot_names(server)});
  console.add({"spectate", "", "Leave the match, and stay to watch it.", Access::anyone,
               [&server](Call& call) { return spectate(server, call); }});
  console.add(integer_setting("spectators",
                              "How many may spectate besides operators. They could tell a friend.",
                              Access::console, server.connections.rules.spectators, 0, most_clients));
}

}  // namespace fogline
