#include "common/protocol/config_plan.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

// So large that the wall is nearly upright and nearly round, and so dense that it hides within 150 m.
constexpr float wall_bank_radius_m = 2000;
constexpr float wall_density = 0.5f;
constexpr std::size_t wall_banks = 12;

// The wall takes the places of the last banks, if there is no other room.
void add_wall(std::vector<FogBank>& banks, vec3 centre, float radius_m) {
  // Of each twelfth of a turn, as a table so that every machine gets the same bits.
  constexpr std::array<float, wall_banks> sines{0, 0.5f,  0.866f,  1,  0.866f,  0.5f,
                                                0, -0.5f, -0.866f, -1, -0.866f, -0.5f};
  banks.resize(std::min(banks.size(), max_fog_banks - wall_banks));
  for (std::size_t i = 0; i < wall_banks; ++i) {
    const vec3 outwards{sines[i], 0, sines[(i + wall_banks / 4) % wall_banks]};
    const vec3 at = centre + outwards * (radius_m + wall_bank_radius_m);
    if (std::max(std::abs(at.x), std::abs(at.z)) <= world_edge_m)
      banks.push_back({at, wall_bank_radius_m, wall_density});
  }
}

}  // namespace

float Span::progress(Tick tick, int tick_rate) const {
  const std::uint32_t ticks = static_cast<std::uint32_t>(tick) - start;
  return seconds > 0 ? static_cast<float>(std::min(static_cast<double>(ticks) / tick_rate / seconds, 1.0))
                     : 1;
}

float Dial::at(Tick tick, int tick_rate) const {
  return span.seconds > 0 ? std::lerp(from, to, span.progress(tick, tick_rate)) : to;
}

Fog ConfigPlan::wanted_fog(Tick tick, int tick_rate) const {
  Fog fog = fade_between(from, to, fade.progress(tick, tick_rate));
  if (veil.to > 0) fog = with_range(std::move(fog), range_at_thickness(veil.at(tick, tick_rate)));
  if (wall.radius_m.to > 0) add_wall(fog.banks, wall.centre, wall.radius_m.at(tick, tick_rate));
  return fog;
}

Sky ConfigPlan::sky(Tick tick, int tick_rate) const {
  const float clock = hour.at(tick, tick_rate);
  return {clock - 24 * std::floor(clock / 24), clouds.at(tick, tick_rate)};
}

Result<> check(const ConfigPlan& plan) {
  if (!(glm::length(plan.origin.home) <= world_size_m)) return fail("the arena is outside the world");
  if (plan.range_limit_m >= least_range_limit_m) return as_sent(plan.to).map([](const Fog&) {});
  return fail("the range limit is under {} m", least_range_limit_m);
}

Conditions conditions_at(const ConfigPlan& plan, Tick tick, int tick_rate) {
  Conditions now{.range_limit_m = plan.range_limit_m};
  const auto show = [&](Fog fog) {
    now.wanted_range_m = range_of_view(fog);
    if (now.wanted_range_m > plan.range_limit_m) fog = with_range(std::move(fog), plan.range_limit_m);
    write_fog(now.strings, fog);
    return read_fog(now.strings).map([&](Fog read) { now.fog = std::move(read); }).has_value();
  };
  // A fade between fogs at the very limits can round past them, and then its end stands in.
  if (!show(plan.wanted_fog(tick, tick_rate)) && !show(plan.to)) show({});
  now.field = FogField(now.fog);
  add_clouds(now.field.banks, now.fog.clouds, plan.origin, static_cast<std::uint32_t>(tick), tick_rate);
  if (plan.range_limit_m != unlimited_m) now.strings[cs_fog_limit] = number_text(plan.range_limit_m);

  write_sky(now.strings, plan.sky(tick, tick_rate));
  now.sky = read_sky(now.strings).value_or(Sky{});
  for (std::size_t i = 0; i < plan.map.size(); ++i) now.strings[ConfigPlan::map_strings[i]] = plan.map[i];
  return now;
}

}  // namespace fogline
