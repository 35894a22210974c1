#include <fmt/format.h>

#include <iterator>
#include <nlohmann/json.hpp>

#include "client/core/client_console.hpp"
#include "client/core/player_keys.hpp"
#include "client/probe/probe.hpp"
#include "client/probe/probe_client.hpp"
#include "client/probe/typed_controls.hpp"
#include "common/base/process.hpp"
#include "common/base/time.hpp"
#include "common/console/shell.hpp"
#include "common/console/terminal.hpp"

namespace fogline {
namespace {

// Thousands of entities a tick are too many to build as a JSON tree, so the library writes only the strings.
std::string json(std::string_view text) {
  return nlohmann::json(text).dump();
}

std::string json(vec3 v) {
  return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

void add_item(std::string& list, std::string_view item) {
  list.append(list.empty() ? "" : ", ").append(item);
}

std::string entity_json(const Replica& replica, ViewId id) {
  const Look& look = replica.look(id);
  const Motion& motion = replica.entities()[id].motion;
  std::string text =
      fmt::format(R"({{"id": {}, "kind": "{}", "position": {}, "velocity": {})", id, traits(look.kind).name,
                  json(replica.position_m(id, replica.tick())), json(motion.velocity_mps()));
  auto out = std::back_inserter(text);
  const vec3 angles = motion.angles_deg();
  if (traits(look.kind).flown)
    fmt::format_to(out, R"(, "yaw": {}, "pitch": {}, "roll": {})", angles.x, angles.y, angles.z);
  if (!look.name.empty()) fmt::format_to(out, R"(, "name": {}, "team": {})", json(look.name), look.team);
  if (traits(look.kind).radius_m == 0) fmt::format_to(out, R"(, "radius": {})", look.radius_m);
  if (traits(look.kind).painted) fmt::format_to(out, R"(, "color": {})", json(vec3(look.color) / 255.0f));
  return text + "}";
}

std::string scores_json(const Scoreboard& board) {
  std::string rows;
  for (const ScoreRow& row : board.leaders) {
    add_item(rows, fmt::format(R"({{"name": {}, "team": {}, "score": {}, "deaths": {}, "kills": {}, )"
                               R"("bot": {}, "ping": {}}})",
                               json(row.name), row.team, row.score, row.deaths, row.kills, row.is_bot,
                               row.ping_ms));
  }
  const auto& teams = board.team_scores;
  return fmt::format(
      R"({{"mode": {}, "headline": {}, "place": {}, "leaders": [{}], "teams": {}, "result": {}}})",
      json(board.mode), json(board.headline), board.own.place, rows,
      teams ? fmt::format("[{}, {}]", (*teams)[0], (*teams)[1]) : "null", json(board.result));
}

// A tied waypoint is listed only while its entity is.
std::string waypoints_json(const Replica& replica, std::span<const Waypoint> waypoints) {
  std::string list;
  for (const Waypoint& waypoint : waypoints) {
    const auto add = [&](vec3 position, std::string_view entity) {
      add_item(list, fmt::format(R"({{"label": {}, "color": {}, "position": {}, "entity": {}}})",
                                 json(waypoint.label), json(vec3(waypoint.color) / 255.0f), json(position),
                                 entity));
    };
    if (waypoint.tied_to.empty()) add(waypoint.position, "null");
    for (ViewId id = 0; !waypoint.tied_to.empty() && id < replica.entities().size(); ++id) {
      if (replica.entities()[id].present && replica.look(id).name == waypoint.tied_to)
        add(replica.position_m(id, replica.tick()), std::to_string(id));
    }
  }
  return list;
}

std::string hud_json(const Session& session) {
  std::string zones;
  for (const Zone& zone : session.objectives().zones) {
    add_item(zones, fmt::format(R"({{"label": {}, "color": {}, "shape": "{}", "centre": {}, "radius": {}}})",
                                json(zone.label), json(vec3(zone.color) / 255.0f),
                                zone.shape == Zone::Shape::ball ? "ball" : "circle", json(zone.centre),
                                zone.radius_m(static_cast<double>(session.replica().tick()))));
  }
  const PilotStatus& status = session.pilot_status();
  return fmt::format(R"({{"line": {}, "shot_down_by": {}, "fog_keys": {}, "waiting": {}, "waypoints": [{}], )"
                     R"("zones": [{}]}})",
                     json(status.hud_line), json(status.shot_down_by), status.fog_keys, status.waiting,
                     waypoints_json(session.replica(), session.objectives().waypoints), zones);
}

std::string tick_json(Session& session, Terminal& terminal) {
  const Replica& replica = session.replica();
  std::string strings;
  for (std::size_t i = 0; i < configstring_count; ++i) {
    add_item(strings, fmt::format(R"("{}": {})", configstring_names[i], json(replica.configstrings()[i])));
  }
  std::string entities;
  std::string events;
  for (ViewId id = 0; id < replica.entities().size(); ++id) {
    if (!replica.entities()[id].present) continue;
    add_item(traits(replica.look(id).kind).event ? events : entities, entity_json(replica, id));
  }
  for (const Notice& notice : session.take_notices()) {
    const char* topic =
        std::array{"message", "chat", "team_chat", "kill", "banner"}[static_cast<std::size_t>(notice.topic)];
    add_item(events, fmt::format(R"({{"kind": "{}", "text": {}}})", topic, json(notice.text)));
    terminal.print_error(notice_text(notice));
  }
  const OwnState& own = *replica.own();
  return fmt::format(
      R"({{"tick": {}, "position": {}, "yaw": {}, "pitch": {}, "health": {}, "hits": {}, )"
      R"("energy": {:.1f}, "locked": {}, )"
      R"("configstrings": {{{}}}, "entities": [{}], "events": [{}], "scores": {}, "hud": {}}})",
      replica.tick(), json(own.craft.position_m()), own.craft.angles_deg().x, own.craft.angles_deg().y,
      own.health, own.hits, own.craft.energy(), own.locked, strings, entities, events,
      scores_json(session.scoreboard()), hud_json(session));
}

}  // namespace

Result<> watch(const ProbeOptions& options) {
  Terminal terminal;
  const Secret identity = load_identity(std::bind_front(&Terminal::print_error, &terminal));
  auto link = Uplink::open(options.server.endpoint, {identity, options.server.key});
  if (!link) return failure(link);
  ProbeClient client(std::move(*link), options.identity);
  terminal.start_reading();
  bool quit = false;
  TypedControls controls;
  const auto console = make_client_console([&] { return &client.session; }, [&] { quit = true; });
  controls.add_commands(*console);
  Shell shell(*console, {}, [&](const Answer& answer) {
    if (const std::string text = answer_text(answer); !text.empty()) terminal.print_error(text);
  });

  std::optional<double> joined_s;
  while (!quit && !stop_signalled() && !terminal.output_closed()) {
    client.link.wait(0.01);
    const double now_s = steady_seconds();
    client.receive(now_s, [&] { terminal.print(tick_json(client.session, terminal)); });
    if (const auto& reason = client.session.ended()) return fail("{}", *reason);
    if (client.session.joined()) {
      joined_s = joined_s.value_or(now_s);
      shell.run_lines(std::bind_front(&Terminal::take_line, &terminal),
                      [&, left = 100]() mutable { return !quit && --left > 0; });
      quit |= options.seconds > 0 && now_s - *joined_s >= options.seconds;
    }
    client.send(now_s, [&] { return controls.next(); });
  }
  return {};
}

}  // namespace fogline
