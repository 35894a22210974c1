// The fields of everything in a recording, in their order and with their ranges. Each function serves both
// the writer and the reader. This is version 1 of a stored format: none of it may change.
#pragma once

#include "common/recording/moment.hpp"
#include "common/recording/streams.hpp"

namespace fogline::layout {

// The format's units and numberings are the game's of today. If one of the game's changes, convert it here.
static_assert(Craft::steps_per_m == 1024 && Craft::steps_per_mps == 128 && Craft::steps_per_energy == 120 &&
              Craft::steps_per_deg == 65536.0f / 360 && Craft::full_charge >= 12'000);
static_assert(Motion::steps_per_m == 32 && Motion::mps_per_step == 30.0f / 32 &&
              Motion::steps_per_turn == 1024);
static_assert(Terrain::height_step_m == 1.0f / 16 && world_size_m == 16'384);
static_assert(static_cast<int>(FogType::exp) == 1 && static_cast<int>(FogType::exp2) == 2 &&
              static_cast<int>(FogType::linear) == 3 && static_cast<int>(Zone::Shape::ball) == 1);
static_assert(static_cast<int>(Notice::Topic::chat) == 1 && static_cast<int>(Notice::Topic::kill) == 3 &&
              static_cast<int>(Notice::Topic::banner) == 4);
// So are its limits. A wider one would write files that no reader takes, and a narrower one would be passed.
static_assert(livery_count == 12 && full_health == 100 && max_fog_banks == 32 && max_fog_clouds == 32 &&
              max_waypoints == 8 && max_zones == 4 && min_tick_rate == 30 && max_tick_rate == 120);
static_assert(ceiling_m == 4000 && least_range_limit_m == 20 && max_light_scale == 16 &&
              max_fog_density == 1 && max_fog_end_m == 100'000 && min_fog_epsilon == 0.0001f &&
              max_fog_epsilon == 0.05f);

inline constexpr Tick last_tick = Tick{1} << 48;
inline constexpr int edge_m = 8192;
inline constexpr std::size_t name_bytes = 24;
inline constexpr std::size_t title_bytes = 100;
inline constexpr std::size_t text_bytes = 1000;
inline constexpr std::size_t most_banks = 32;

void heading(auto& io, auto& it) {
  io.text(it.hostname, title_bytes);
  io.text(it.mode, title_bytes);
  io.text(it.map, title_bytes);
  io.text(it.automatic_name, title_bytes);
  io.whole(it.tick_rate, 30, 120);
  io.whole(it.first_tick, 0, last_tick);
  io.whole(it.stride, 1, 8);
  io.count(it.kinds, 256);
  for (auto& kind : it.kinds) io.text(kind, name_bytes);
}

void mark(auto& io, auto& it) {
  io.whole(it.moment, 0, INT32_MAX);
  io.whole(it.type, 0, 3);
  io.text(it.pilot, name_bytes);
  io.text(it.text, title_bytes);
  io.whole(it.team, 0, 2);
}

void notice(auto& io, auto& it) {
  io.whole(it.topic, 0, 4);
  io.text(it.text, text_bytes);
}

void score(auto& io, auto& value) {
  io.whole(value, -1'000'000, 1'000'000);
}

void color(auto& io, auto& it) {
  for (int channel = 0; channel < 3; ++channel) io.whole(it[channel], 0, 255);
}

void place(auto& io, auto& it) {
  for (int axis = 0; axis < 3; ++axis) io.rounded(it[axis], 1, -edge_m, edge_m);
}

void match_card(auto& io, auto& it) {
  io.text(it.heading.mode, title_bytes);
  io.text(it.heading.headline, title_bytes);
  io.text(it.heading.result, title_bytes);
  io.whole(it.heading.ends_at, 0, last_tick);
  if (io.present(it.heading.team_scores)) {
    for (auto& value : *it.heading.team_scores) score(io, value);
  }
  io.flag(it.hills_hide);
}

void objectives(auto& io, auto& it) {
  io.count(it.waypoints, 8);
  for (auto& waypoint : it.waypoints) {
    io.text(waypoint.label, name_bytes);
    color(io, waypoint.color);
    place(io, waypoint.position);
    io.text(waypoint.tied_to, name_bytes);
  }
  io.count(it.zones, 4);
  for (auto& zone : it.zones) {
    io.text(zone.label, name_bytes);
    color(io, zone.color);
    place(io, zone.centre);
    io.whole(zone.shape, 0, 1);
    for (auto* radius_m : {&zone.first_radius_m, &zone.last_radius_m})
      io.rounded(*radius_m, 1, 0, 4 * edge_m);
    for (auto* tick : {&zone.first_tick, &zone.last_tick}) io.whole(*tick, 0, last_tick);
  }
}

void pilot_card(auto& io, auto& it) {
  io.text(it.row.name, name_bytes);
  io.flag(it.row.is_bot);
  io.whole(it.row.livery, 0, 11);
  io.whole(it.row.team, 0, 2);
  for (auto* value : {&it.row.score, &it.row.kills, &it.row.deaths}) score(io, *value);
  io.whole(it.row.ping_ms, 0, 999);
  io.text(it.status.hud_line, title_bytes);
  io.text(it.status.shot_down_by, name_bytes);
  io.flag(it.status.waiting);
  objectives(io, it.objectives);
}

// After its serial, its kind and its age.
void birth(auto& io, auto& it) {
  io.whole(it.owner, nobody, max_recorded_pilots - 1);
  io.flag(it.rides);
  io.rounded(it.look.radius_m, 1024, 0.125f, 4000);
  color(io, it.look.color);
  io.whole(it.look.team, 0, 2);
  io.whole(it.look.livery, 0, 11);
  io.text(it.look.name, name_bytes);
}

// The rest are rows of tables.

inline constexpr std::size_t pilot_columns = 16;
void pilot(auto& io, auto& it) {
  for (int axis = 0; axis < 3; ++axis) io.whole(it.craft.velocity[axis], -24'000, 24'000);
  for (int axis = 0; axis < 3; ++axis) io.whole(it.craft.position[axis], -edge_m * 1024, edge_m * 1024);
  for (auto* angle : {&it.craft.yaw, &it.craft.pitch, &it.craft.roll}) io.whole(*angle, INT16_MIN, INT16_MAX);
  io.whole(it.craft.charge, 0, 12'000);
  io.flag(it.craft.boosting);
  io.whole(it.health, 0, 100);
  io.whole(it.hits, 0, 255);
  io.flag(it.locked);
  io.whole(it.weather, 0, max_recorded_pilots);
  io.whole(it.following, nobody, max_recorded_pilots - 1);
}

inline constexpr std::size_t entity_columns = 10;
void entity(auto& io, auto& it) {
  for (int axis = 0; axis < 3; ++axis) io.whole(it.motion.velocity[axis], -1023, 1023);
  for (int axis = 0; axis < 3; ++axis) io.whole(it.motion.position[axis], -edge_m * 32, edge_m * 32);
  for (int axis = 0; axis < 3; ++axis) io.whole(it.motion.angles[axis], -512, 511);
  io.rounded(it.density, 1 << 14, 0, 1);
}

// `shares_banks` says that its banks and its clouds are those of the weather before it.
inline constexpr std::size_t weather_columns = 25;
void weather(auto& io, auto& it, auto& shares_banks) {
  auto& fog = it.fog;
  io.whole(fog.type, 0, 3);
  io.real(fog.density, 0, 1);
  for (auto* metres : {&fog.start_m, &fog.end_m}) io.real(*metres, 0, 100'000);
  for (int channel = 0; channel < 4; ++channel) io.real(fog.color[channel], 0, 1);
  io.real(fog.epsilon, 0.0001f, 0.05f);
  io.real(fog.light_scale, 1, 16);
  io.real(fog.layer.top_m, 0, 4000);
  io.real(fog.layer.density, 0, 1);
  io.real(fog.clouds.count, 0, most_banks);
  io.real(fog.clouds.density, 0, 1);
  io.real(fog.shading, 0, 1);
  io.real(it.sky.hour, 0, 24);
  io.real(it.sky.clouds, 0, 1);
  io.real(it.range_limit_m, 20, unlimited_m);
  io.flag(shares_banks);
  io.count(fog.banks, most_banks);
  io.count(it.clouds, most_banks);
  if (!io.present(fog.shape)) return;
  for (auto* share : {&fog.shape->exp2_share, &fog.shape->linear_share, &fog.shape->linear_start})
    io.real(*share, 0, 1);
}

inline constexpr std::size_t bank_columns = 5;
void bank(auto& io, auto& it) {
  for (int axis = 0; axis < 3; ++axis) io.real(it.centre[axis], -edge_m, edge_m);
  io.real(it.radius_m, 1, 10'000);
  io.real(it.density, 0, 1);
}

// A cloud never rests, so its last bits would cost more than all the rest of the weather.
void cloud(auto& io, auto& it) {
  for (int axis = 0; axis < 3; ++axis) io.rounded(it.centre[axis], 32, -2 * edge_m, 2 * edge_m);
  io.rounded(it.radius_m, 32, 1, 10'000);
  io.rounded(it.density, 1 << 18, 0, 1);
}

}  // namespace fogline::layout
