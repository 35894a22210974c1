#include "tests/support/referee.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

constexpr float promised_margin_m = 80;
constexpr double fade_in_limit_s = 0.7;
constexpr std::size_t history_ticks = 150;

bool same_fog(const FogField& a, const FogField& b) {
  return a.range_m == b.range_m && a.layer.top_m == b.layer.top_m && a.layer.density == b.layer.density &&
         std::ranges::equal(a.banks, b.banks, {}, &FogBank::density, &FogBank::density);
}

}  // namespace

float reference_range_m(const Fog& fog) {
  const double depth = std::log(1 / static_cast<double>(fog.epsilon));
  switch (fog.type) {
    case FogType::exp:
      return static_cast<float>(depth / fog.density);
    case FogType::exp2:
      return static_cast<float>(std::sqrt(depth) / fog.density);
    case FogType::linear:
      return fog.end_m - fog.epsilon * (fog.end_m - fog.start_m);
    default:
      return unlimited_m;
  }
}

float brightest_factor(const Body& body, vec3 eye, const FogField& fog) {
  const float radius_m = body.glows ? light_reach_m : body.radius_m;
  const float distance_m = glm::distance(eye, body.position);
  if (distance_m <= radius_m) return 1;
  float brightest = body.glows ? fog.glow_factor(eye, body.position) : 0;
  if (distance_m - radius_m > fog.range_m + 1) return brightest;
  for (const vec3 direction : {(eye - body.position) / distance_m, vec3(0), vec3(1, 0, 0), vec3(-1, 0, 0),
                               vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
    brightest = std::max(brightest, fog.factor(eye, body.position + direction * radius_m));
  }
  return brightest;
}

void Referee::fault(const std::string& what) {
  if (verdict_.empty()) verdict_ = fmt::format("at tick {}: {}", match_.server.world.tick(), what);
}

void Referee::check_view() {
  const auto pilot = match_.server.world.find_pilot(seat_.session().welcome().name);
  if (!pilot) return;
  const Fog& fog = match_.server.weather.published((*pilot)->id)->fog;
  const float range_m = reference_range_m(fog);
  const Entities& entities = match_.server.world.entities();
  const Viewshed& view = match_.player(seat_).view;
  withheld += static_cast<int>(entities.size() - view.size()) - 1;
  for (const Viewshed::Sighting& sighting : view.sightings()) {
    if (!sighting.in_view()) continue;
    const Body& body = entities.bodies()[sighting.body];
    const float reach_m = body.glows ? std::max(range_m * fog.light_scale, range_m + light_reach_m) : range_m;
    const float distance_m = glm::distance(body.position, (*pilot)->craft.position_m());
    if (body.serial != sighting.serial ||
        distance_m > (reach_m + body.radius_m + promised_margin_m) * 1.00001f) {
      fault(fmt::format("something {} m away is sent, with a range of {} m", distance_m, range_m));
    }
  }
}

void Referee::record() {
  const World& world = match_.server.world;
  const std::span bodies = world.entities().bodies();
  Truth& truth = history_.emplace_back(Truth{world.tick(),
                                             {bodies.begin(), bodies.end()},
                                             {},
                                             match_.server.weather.published(match_.pilot(seat_).id)});
  for (const Look& look : world.entities().looks()) truth.kinds.push_back(look.kind);
  for (const Body& body : bodies) born_.try_emplace(body.serial, world.tick());
  if (history_.size() > history_ticks) history_.pop_front();
}

void Referee::check_frame() {
  const double time = seat_.client->draw_time();
  const auto now = std::ranges::find(history_, static_cast<Tick>(time), &Truth::tick);
  if (now == history_.end() || now + 1 == history_.end() || now - history_.begin() < 8) return;

  // A lost snapshot leaves the fog of the one before it on the screen.
  const FogField& fog = seat_.scene().fog;
  const bool recent = std::any_of(now - 4, now + 1, [&](const Truth& truth) {
    return same_fog(fog, conditions_at(*truth.weather->plan, now->tick, match_.server.settings.tick_rate).field);
  });
  if (!recent) fault(fmt::format("the range drawn, {} m, is not that of the tick drawn", fog.range_m));

  if (!same_fog(fog, now->weather->field)) stale_at_ = time;

  const auto own = static_cast<std::uint32_t>(match_.pilot(seat_).id);
  for (std::size_t i = 0; i < now->bodies.size(); ++i) {
    Body body = now->bodies[i];
    const Body& next = (now + 1)->bodies[i];
    if (body.serial == 0 || body.serial != next.serial || body.owner == own) continue;
    body.position +=
        (next.position - body.position) * static_cast<float>(time - static_cast<double>(now->tick));
    // What that tick's own fog hides is rightly withheld, even while an older fog is still on the screen.
    const vec3 eye = seat_.scene().own.position;
    if (brightest_factor(body, eye, fog) > 0 && brightest_factor(body, eye, now->weather->field) > 0)
      check_body(body, now->kinds[i], time);
  }
}

void Referee::check_body(const Body& body, Kind kind, double time) {
  ++sightings;
  // What appears out of nothing may be a moment late, and then fades in.
  const double age_s = (time - static_cast<double>(born_.at(body.serial))) / match_.server.settings.tick_rate;
  if (age_s < (kind == Kind::shot ? 0.3 : fade_in_limit_s)) return;
  // What can turn is extrapolated, far off course if a correction and its resends are all lost. The rest
  // cannot be.
  const float misplacement_m = kind == Kind::craft || kind == Kind::light ? 40 : 3;
  float nearest_m = INFINITY;
  float opacity = 0;
  for (const SceneEntity& entity : seat_.scene().entities) {
    const float off_m = glm::distance(entity.position, body.position);
    if (entity.look.kind != kind) continue;
    nearest_m = std::min(nearest_m, off_m);
    if (off_m < misplacement_m) opacity = std::max(opacity, entity.opacity);
  }
  // What an older, thinner fog would have shown fades in. It must still be there.
  const bool may_fade = (time - stale_at_) / match_.server.settings.tick_rate < fade_in_limit_s;
  if (opacity == 1 || (nearest_m < misplacement_m && may_fade)) return;
  fault(fmt::format("a {} {} m away should show with a range of {} m, and is drawn {} m off with opacity {}",
                    traits(kind).name, glm::distance(body.position, seat_.scene().own.position),
                    seat_.scene().fog.range_m, nearest_m, opacity));
}

}  // namespace fogline
