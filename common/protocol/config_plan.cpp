#include "common/protocol/config_plan.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {

float Span::progress(Tick tick, int tick_rate) const {
  const std::uint32_t ticks = static_cast<std::uint32_t>(tick) - start;
  return seconds > 0 ? static_cast<float>(std::min(static_cast<double>(ticks) / tick_rate / seconds, 1.0))
                     : 1;
}

float Dial::at(Tick tick, int tick_rate) const {
  return span.seconds > 0 ? std::lerp(from, to, span.progress(tick, tick_rate)) : to;
}

Fog ConfigPlan::wanted_fog(Tick tick, int tick_rate) const {
  return fade_between(from, to, fade.progress(tick, tick_rate));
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
