#include "client/probe/tick_report.hpp"

#include <fmt/format.h>

#include <array>
#include <iterator>
#include <nlohmann/json.hpp>

namespace fogline {
namespace {

// Thousands of entities a tick are too many to build as a JSON tree, so the library writes only the strings.
std::string json_of(std::string_view text) {
  return nlohmann::json(text).dump();
}

std::string json_of(vec3 v) {
  return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

void add_item(std::string& list, std::string_view item) {
  list.append(list.empty() ? "" : ", ").append(item);
}

std::string entity_json(const TickReport::Entity& entity) {
  const Look& look = *entity.look;
  std::string text =
      fmt::format(R"({{"id": {}, "kind": "{}", "position": {}, "velocity": {})", entity.id,
                  traits(look.kind).name, json_of(entity.position), json_of(entity.motion.velocity_mps()));
  auto out = std::back_inserter(text);
  const vec3 angles = entity.motion.angles_deg();
  if (traits(look.kind).flown)
    fmt::format_to(out, R"(, "yaw": {}, "pitch": {}, "roll": {})", angles.x, angles.y, angles.z);
  if (!look.name.empty()) fmt::format_to(out, R"(, "name": {}, "team": {})", json_of(look.name), look.team);
  if (traits(look.kind).radius_m == 0) fmt::format_to(out, R"(, "radius": {})", look.radius_m);
  if (traits(look.kind).painted) fmt::format_to(out, R"(, "color": {})", json_of(vec3(look.color) / 255.0f));
  return text + "}";
}

std::string scores_json(const Scoreboard& board) {
  std::string rows;
  for (const ScoreRow& row : board.leaders) {
    add_item(rows, fmt::format(R"({{"name": {}, "team": {}, "score": {}, "deaths": {}, "kills": {}, )"
                               R"("bot": {}, "ping": {}}})",
                               json_of(row.name), row.team, row.score, row.deaths, row.kills, row.is_bot,
                               row.ping_ms));
  }
  const auto& teams = board.team_scores;
  return fmt::format(
      R"({{"mode": {}, "headline": {}, "place": {}, "leaders": [{}], "teams": {}, "result": {}}})",
      json_of(board.mode), json_of(board.headline), board.own.place, rows,
      teams ? fmt::format("[{}, {}]", (*teams)[0], (*teams)[1]) : "null", json_of(board.result));
}

// A tied waypoint is listed only while its entity is.
std::string waypoints_json(const TickReport& report) {
  std::string list;
  for (const Waypoint& waypoint : report.objectives.waypoints) {
    const auto add = [&](vec3 position, std::string_view entity) {
      add_item(list, fmt::format(R"({{"label": {}, "color": {}, "position": {}, "entity": {}}})",
                                 json_of(waypoint.label), json_of(vec3(waypoint.color) / 255.0f),
                                 json_of(position), entity));
    };
    if (waypoint.tied_to.empty()) add(waypoint.position, "null");
    for (const TickReport::Entity& entity : report.entities) {
      if (!waypoint.tied_to.empty() && entity.look->name == waypoint.tied_to)
        add(entity.position, std::to_string(entity.id));
    }
  }
  return list;
}

std::string hud_json(const TickReport& report) {
  std::string zones;
  for (const Zone& zone : report.objectives.zones) {
    add_item(zones, fmt::format(R"({{"label": {}, "color": {}, "shape": "{}", "centre": {}, "radius": {}}})",
                                json_of(zone.label), json_of(vec3(zone.color) / 255.0f),
                                zone.shape == Zone::Shape::ball ? "ball" : "circle", json_of(zone.centre),
                                zone.radius_m(static_cast<double>(report.tick))));
  }
  const PilotStatus& status = report.status;
  return fmt::format(R"({{"line": {}, "shot_down_by": {}, "fog_keys": {}, "waiting": {}, "spectator": {}, )"
                     R"("following": {}, "waypoints": [{}], "zones": [{}]}})",
                     json_of(status.hud_line), json_of(status.shot_down_by), status.fog_keys, status.waiting,
                     status.spectator, json_of(status.following), waypoints_json(report), zones);
}

std::string craft_fields(const OwnState& own) {
  return fmt::format(
      R"("position": {}, "yaw": {}, "pitch": {}, "health": {}, "hits": {}, "energy": {:.1f}, "locked": {})",
      json_of(own.craft.position_m()), own.craft.angles_deg().x, own.craft.angles_deg().y, own.health,
      own.hits, own.craft.energy(), own.locked);
}

std::string pilots_fields(std::span<const TickReport::Pilot> pilots) {
  std::string list;
  for (const TickReport::Pilot& pilot : pilots) {
    add_item(list,
             fmt::format(R"({{"name": {}, {}, "range": {}}})", json_of(pilot.name), craft_fields(pilot.state),
                         pilot.range_m == unlimited_m ? "null" : number_text(pilot.range_m)));
  }
  return fmt::format(R"("position": null, "yaw": null, "pitch": null, "health": null, "hits": null, )"
                     R"("energy": null, "locked": null, "pilots": [{}])",
                     list);
}

}  // namespace

std::string TickReport::json() const {
  std::string strings;
  for (std::size_t i = 0; i < configstring_count; ++i)
    add_item(strings, fmt::format(R"("{}": {})", configstring_names[i], json_of(configstrings[i])));
  std::string things;
  std::string events;
  for (const Entity& entity : entities)
    add_item(traits(entity.look->kind).event ? events : things, entity_json(entity));
  for (const Notice& notice : notices) {
    const char* topic =
        std::array{"message", "chat", "team_chat", "kill", "banner"}[static_cast<std::size_t>(notice.topic)];
    add_item(events, fmt::format(R"({{"kind": "{}", "text": {}}})", topic, json_of(notice.text)));
  }
  return fmt::format(
      R"({{"tick": {}, {}, "configstrings": {{{}}}, "entities": [{}], "events": [{}], "scores": {}, "hud": {}}})",
      tick, own ? craft_fields(*own) : pilots_fields(pilots), strings, things, events, scores_json(scores),
      hud_json(*this));
}

}  // namespace fogline
