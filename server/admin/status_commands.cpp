#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t most_rows_for_players = 64;

double rounded(double value) {
  return std::round(value * 1000) / 1000;
}

Json range_json(float range_m) {
  return range_m == unlimited_m ? Json() : Json(rounded(range_m));
}

// A player's `status` holds only what the scoreboard does. Counts of entities, traffic and tick time all move
// with what is hidden, so they stay with the positions, at the server's console.
std::span<Pilot* const> listed_pilots(const Server& server, bool all) {
  const std::span pilots(server.world.pilots());
  return all ? pilots : pilots.first(std::min(pilots.size(), most_rows_for_players));
}

Json pilot_json(const Server& server, const Pilot& pilot, bool all) {
  Client* client = server.connections.client_of(pilot.id);
  Json row{{"name", pilot.name},
           {"number", pilot.id},
           {"bot", pilot.is_bot},
           {"team", pilot.team},
           {"score", pilot.score},
           {"deaths", pilot.deaths},
           {"operator", client != nullptr && client->player->is_operator()},
           {"ping_ms", client != nullptr ? server.connections.transport().ping_ms(client->peer) : 0}};
  if (!all) return row;
  const vec3 at = pilot.craft.position_m();
  row["key"] = client != nullptr ? Json(client->key.text()) : Json();
  row["position"] = {rounded(at.x), rounded(at.y), rounded(at.z)};
  row["yaw"] = rounded(pilot.craft.angles_deg().x);
  row["pitch"] = rounded(pilot.craft.angles_deg().y);
  row["health"] = pilot.health;
  row["range"] = range_json(server.weather.published(pilot.id)->field.range_m);
  row["visible"] = client != nullptr ? client->player->view.size() : 0;
  row["bytes_per_second"] = client != nullptr ? client->player->bytes_per_second : 0;
  return row;
}

std::vector<Client*> listed_spectators(const Server& server, bool all) {
  std::vector<Client*> spectators;
  for (Client* client : server.connections.players()) {
    if (client->player->pilot.is_spectator && (all || spectators.size() < most_rows_for_players))
      spectators.push_back(client);
  }
  return spectators;
}

Json spectator_json(Client& client, bool all) {
  Player& player = *client.player;
  Json row{{"name", player.pilot.name}, {"number", player.pilot.id}, {"operator", player.is_operator()}};
  if (!all) return row;
  row["key"] = client.key.text();
  row["following"] = player.followed != nullptr ? Json(player.followed->name) : Json();
  return row;
}

std::string spectator_row(Client& client, bool all) {
  Player& player = *client.player;
  std::string row = fmt::format("{:>4} {:<24} spectating {}", player.pilot.id, player.pilot.name,
                                player.is_operator() ? "op" : "  ");
  if (!all) return row;
  return fmt::format("{} following {}, from {}", row,
                     player.followed != nullptr ? player.followed->name : "nobody", client.address.text());
}

std::string status_json(const Server& server, const TickTimes& times, const Caller& caller) {
  const bool all = caller.access == Access::console;
  const Published& published = *server.weather.published(caller.player);
  Json status{{"tick", server.world.tick()},
              {"range", range_json(published.field.range_m)},
              {"range_limit", range_json(published.range_limit_m)},
              {"margin", static_cast<int>(margin_m)},
              {"hostname", server.settings.hostname},
              {"key", server.connections.server_key.text()},
              {"mode", server.game.mode()}};
  for (std::size_t i = 0; i < configstring_count; ++i) {
    status["configstrings"][std::string(configstring_names[i])] = published.strings[i];
  }
  if (all) {
    status["entities"] = server.world.entities().size();
    status["tick_ms"] = {{"p50", rounded(times.quantile(0.5))}, {"p99", rounded(times.quantile(0.99))}};
  }
  Json& players = status["players"] = Json::array();
  for (const Pilot* pilot : listed_pilots(server, all)) players.push_back(pilot_json(server, *pilot, all));
  Json& spectators = status["spectators"] = Json::array();
  for (Client* client : listed_spectators(server, all)) spectators.push_back(spectator_json(*client, all));
  return status.dump();
}

std::string pilot_row(const Server& server, const Pilot& pilot, bool all) {
  Client* client = server.connections.client_of(pilot.id);
  std::string row = fmt::format(
      "{:>4} {:<24} {:>5} {:>4} {:<2}", pilot.id, pilot.name, pilot.score,
      client != nullptr ? std::to_string(server.connections.transport().ping_ms(client->peer)) : "bot",
      client != nullptr && client->player->is_operator() ? "op" : "");
  if (!all) return row;
  const vec3 at = pilot.craft.position_m();
  row += fmt::format(" {:>6.0f} {:>5.0f} {:>6.0f}", at.x, at.y, at.z);
  if (client == nullptr) return row;
  return row + fmt::format(" {:>7} {:>6} {}", client->player->view.size(), client->player->bytes_per_second,
                           client->address.text());
}

std::string status_text(const Server& server, const TickTimes& times, const Caller& caller) {
  const bool all = caller.access == Access::console;
  std::vector<std::string> lines{
      fmt::format("{}: {} on {}, {} of {} players, {} bots", server.settings.hostname, server.game.mode(),
                  server.weather.published()->strings[cs_map], server.connections.players().size(),
                  server.settings.max_clients, server.game.bots()),
      server.weather.description(caller.player)};
  if (all) {
    std::size_t traffic = 0;
    for (const Client* client : server.connections.players()) traffic += client->player->bytes_per_second;
    lines.push_back(fmt::format("tick {}, {:.2f} ms (p99 {:.2f}), {} entities, sending {:.1f} kB/s",
                                server.world.tick(), times.quantile(0.5), times.quantile(0.99),
                                server.world.entities().size(), static_cast<double>(traffic) / 1000));
  }
  const auto pilots = listed_pilots(server, all);
  if (!pilots.empty()) {
    lines.push_back(fmt::format("   # name                     score ping{}",
                                all ? "         x     y      z visible    B/s address" : ""));
  }
  for (const Pilot* pilot : pilots) lines.push_back(pilot_row(server, *pilot, all));
  if (const std::size_t more = server.world.pilots().size() - pilots.size())
    lines.push_back(fmt::format("and {} more", more));
  for (Client* client : listed_spectators(server, all)) lines.push_back(spectator_row(*client, all));
  return joined(lines, "\n");
}

// What both hide counts as the fog's.
std::string withheld_from(const Server& server, const Player& player,
                          std::span<const Viewshed::Sighting> sent) {
  const Viewer viewer = server.viewer_of(player.viewpoint());
  const std::span bodies = server.world.entities().bodies();
  Gate gate(
      flight_margin);  // the server's own is of the last tick, and a command may since have moved the bodies
  gate.index(bodies);
  std::vector<bool> is_sent(bodies.size());
  for (const Viewshed::Sighting& seen : sent) is_sent[seen.body] = true;
  std::map<Gate::Verdict, int> counts;
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    if (is_sent[i] || bodies[i].serial == 0 || bodies[i].owner == viewer.id) continue;
    const Gate::Verdict verdict = gate.judge(viewer, bodies[i]);
    ++counts[verdict == Gate::Verdict::shows && player.view.remembers_occluded(i) ? Gate::Verdict::occluded
                                                                                  : verdict];
  }
  const int by_fog = counts[Gate::Verdict::fogged];
  const int by_hills = counts[Gate::Verdict::occluded];
  const int waiting = counts[Gate::Verdict::shows];
  return fmt::format("{} withheld: {} by fog, {} by hills{}", by_fog + by_hills + waiting, by_fog, by_hills,
                     waiting > 0 ? fmt::format(", {} waiting for room", waiting) : "");
}

Answer visible(const Server& server, Call& call) {
  const Client* client = read_client(server, call.words);
  if (const auto done = call.words.finish(); !done) return failure(done);
  const Pilot& pilot = client->player->viewpoint();
  const Entities& entities = server.world.entities();
  const FogField& fog = server.weather.published(pilot.id)->field;

  std::vector<Viewshed::Sighting> sent;
  std::ranges::copy_if(
      client->player->view.sightings(), std::back_inserter(sent), [&](const Viewshed::Sighting& seen) {
        return seen.in_view() && server.gate().serial_of(seen) == entities.bodies()[seen.body].serial;
      });
  const auto distance_m = [&](Viewshed::Sighting seen) {
    return glm::distance(entities.bodies()[seen.body].position, pilot.craft.position_m());
  };
  std::ranges::sort(sent, {}, distance_m);
  std::vector<std::string> lines{
      fmt::format("{}: {} sent, {}", pilot.name, sent.size(), withheld_from(server, *client->player, sent))};
  for (const Viewshed::Sighting& seen : sent) {
    const Look& look = entities.looks()[seen.body];
    lines.emplace_back(trimmed(
        fmt::format("{:<9} {:>8.1f} m  factor {:.4f}  {}", traits(look.kind).name, distance_m(seen),
                    fog_factor_of(entities.bodies()[seen.body], pilot.craft.position_m(), fog), look.name)));
  }
  return joined(lines, "\n");
}

}  // namespace

void add_status_commands(Server& server, const TickTimes& times) {
  const auto report = [&](auto make) {
    return [&server, &times, make](Call& call) {
      return call.words.finish().map([&] { return make(server, times, call.caller); });
    };
  };
  server.console.add({"status", "", "Show the fog, the players, the traffic and the tick time.",
                      Access::anyone, report(status_text)});
  server.console.add(
      {"status json", "", "The same, as one line of JSON.", Access::anyone, report(status_json)});
  server.console.add({"visible", "PLAYER", "List what a player is sent, and count what is withheld.",
                      Access::console, [&server](Call& call) { return visible(server, call); },
                      pilot_names(server)});
}

}  // namespace fogline
