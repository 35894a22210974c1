// The imports with which a mode sets out its objectives: entities, waypoints, zones, the HUD and fog.
#include <algorithm>
#include <glm/common.hpp>

#include "common/protocol/snapshot.hpp"
#include "server/modes/imports.hpp"

namespace fogline {
namespace {

static_assert(FOGLINE_WAYPOINTS == max_waypoints && FOGLINE_ZONES == max_zones);

vec3 in_world(FoglineVec position) {
  return glm::clamp(from_c(position), vec3(-world_edge_m, 0, -world_edge_m),
                    vec3(world_edge_m, ceiling_m, world_edge_m));
}

Rgb rgb(FoglineColor color) {
  return {color.r, color.g, color.b};
}

std::int32_t create_entity(FoglineServer* server, const FoglineEntity* entity) {
  if (entity == nullptr) return 0;
  Look look = Look::of(Kind::token);
  if (entity->kind == FOGLINE_LIGHT) look = Look::of(Kind::light);
  if (entity->kind == FOGLINE_FLAG) look = Look::of(Kind::flag);
  look.color = rgb(entity->color);
  if (look.kind == Kind::token)
    look.radius_m = std::clamp(finite(entity->radius), min_entity_radius_m, max_entity_radius_m);
  return server->world.mode_entities().add(std::move(look), entity->tag, in_world(entity->position));
}

void attach_entity(FoglineServer* server, std::int32_t entity, PilotId id) {
  const Pilot* pilot = server->world.pilot(id);
  if (pilot != nullptr || id == FOGLINE_NOBODY) server->world.mode_entities().attach(entity, pilot);
}

FoglineVec entity_position(FoglineServer* server, std::int32_t entity) {
  const ModeEntities::Item* item = server->world.mode_entities().find(entity);
  return to_c(item != nullptr ? item->position : vec3(0));
}

template <typename Item>
void fill_slot(FoglineServer& server, PilotId pilot, std::int32_t slot, std::int32_t slots,
               std::optional<Item> item) {
  if (slot < 0 || slot >= slots || (pilot != FOGLINE_EVERYONE && server.world.pilot(pilot) == nullptr))
    return;
  server.guidance.set(pilot == FOGLINE_EVERYONE ? Guidance::Whose{} : pilot, slot, std::move(item));
}

std::optional<Waypoint> waypoint_of(const World& world, const FoglineWaypoint* given) {
  if (given == nullptr) return std::nullopt;
  Waypoint waypoint{mode_text(given->label, max_name_bytes), rgb(given->color)};
  if (given->tie == FOGLINE_FIXED) {
    waypoint.position = glm::round(in_world(given->position));
  } else if (given->tie == FOGLINE_ON_TAG) {
    waypoint.tied_to = std::to_string(given->target);
  } else if (const Pilot* pilot = world.pilot(given->target)) {
    waypoint.tied_to = pilot->name;
  } else {
    return std::nullopt;
  }
  return waypoint;
}

std::optional<Zone> zone_of(const FoglineServer& server, const FoglineZone* given) {
  if (given == nullptr) return std::nullopt;
  const auto metres = [](float radius) {
    return std::round(std::clamp(finite(radius), 0.0f, max_zone_radius_m));
  };
  const bool changes = given->seconds > 0;
  return Zone{mode_text(given->label, max_name_bytes),
              rgb(given->color),
              given->is_ball ? Zone::Shape::ball : Zone::Shape::circle,
              glm::round(in_world(given->centre)),
              metres(given->radius),
              metres(changes ? given->final_radius : given->radius),
              changes ? server.world.tick() : 0,
              changes ? tick_after(server, given->seconds) : 0};
}

void set_hud(FoglineServer* server, PilotId pilot, const char* line) {
  const std::string text = mode_text(line, max_title_bytes);
  if (server->world.pilot(pilot) != nullptr) server->guidance.status(pilot).hud_line = text;
  if (pilot != FOGLINE_EVERYONE) return;
  for (const Pilot* each : server->world.pilots()) server->guidance.status(each->id).hud_line = text;
}

float fade_s(float seconds) {
  return std::clamp(finite(seconds), 0.0f, longest_fade_s);
}

void set_veil(FoglineServer* server, PilotId pilot, float range, float seconds) {
  const float range_m = range > 0 ? std::clamp(range, least_range_limit_m, max_fog_end_m / 2) : 0;
  if (server->world.pilot(pilot) != nullptr) server->weather.set_veil(pilot, range_m, fade_s(seconds));
}

}  // namespace

void add_objective_imports(FoglineImports& imports) {
  imports.create_entity = create_entity;
  imports.move_entity = [](FoglineServer* s, std::int32_t entity, FoglineVec position) {
    s->world.mode_entities().move(entity, in_world(position));
  };
  imports.attach_entity = attach_entity;
  imports.entity_position = entity_position;
  imports.remove_entity = [](FoglineServer* s, std::int32_t entity) {
    s->world.mode_entities().remove(entity);
  };
  imports.set_waypoint = [](FoglineServer* s, PilotId pilot, std::int32_t slot,
                            const FoglineWaypoint* waypoint) {
    fill_slot(*s, pilot, slot, FOGLINE_WAYPOINTS, waypoint_of(s->world, waypoint));
  };
  imports.set_zone = [](FoglineServer* s, PilotId pilot, std::int32_t slot, const FoglineZone* zone) {
    fill_slot(*s, pilot, slot, FOGLINE_ZONES, zone_of(*s, zone));
  };
  imports.set_hud = set_hud;
  imports.set_veil = set_veil;
  imports.set_wall = [](FoglineServer* s, FoglineVec centre, float radius, float seconds) {
    s->weather.set_wall(in_world(centre), std::clamp(finite(radius), 0.0f, world_size_m), fade_s(seconds));
  };
}

}  // namespace fogline
