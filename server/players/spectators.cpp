// Who may spectate. A spectator is a player whose pilot is not in the match.
#include <algorithm>

#include "server/players/connections.hpp"
#include "server/players/following.hpp"

namespace fogline {
namespace {

constexpr vec3 idle_view_m{0, 400, 0};  // from the arena, for a spectator with nobody to follow

bool is_guest(const Client* client) {
  return client->player->pilot.is_spectator && !client->player->is_operator();
}

}  // namespace

Result<> Connections::room_to_spectate() const {
  if (std::ranges::count_if(players_, is_guest) < rules.spectators) return {};
  if (rules.spectators > 0) return fail("all of this server's places for spectators are taken");
  return fail(
      "only operators may spectate here. With the op_password: join, 'login', and then type 'spectate'");
}

Result<> Connections::make_spectator(Client& client) {
  Pilot& pilot = client.player->pilot;
  if (pilot.is_spectator) return fail("you are spectating already; to fly, join again");
  if (auto room = client.player->is_operator() ? Result<>() : room_to_spectate(); !room) return room;
  give_up_place(client);
  world_.make_spectator(pilot);
  follow(*client.player, nullptr);
  transport_.log(pilot.name + " is spectating");
  announce({.text = pilot.name + " is spectating"}, pilot.id);
  return {};
}

void Connections::unfollow(const Pilot& leaving) {
  for (const Client* client : players_) {
    if (client->player->followed == &leaving) follow(*client->player, nullptr);
  }
}

// Rights can go at any time, so they are checked before each snapshot. Those who came first keep their
// places.
void Connections::settle_followers() {
  std::vector<Client*> unwelcome;
  int guests = 0;
  for (Client* client : players_) {
    Player& player = *client->player;
    apply_following_rules(world_, settings_.tick_rate, player);
    if (!player.pilot.is_spectator) continue;
    player.pilot.craft = Craft::placed(world_.terrain(), world_.home() + idle_view_m);
    if (is_guest(client) && ++guests > rules.spectators) unwelcome.push_back(client);
  }
  for (Client* client : unwelcome) drop(*client, {Cause::full, "you may no longer spectate on this server"});
}

}  // namespace fogline
