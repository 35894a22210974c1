#include "client/core/timeline.hpp"

#include <algorithm>

#include "client/core/hiding.hpp"
#include "client/core/predictor.hpp"
#include "client/core/tick_clock.hpp"

namespace fogline {
namespace {

constexpr float fade_in_s = 0.35f;
constexpr float brief_fade_in_s = 0.1f;
// Far above what an honest server can send between two frames, or within the delay.
constexpr std::size_t most_paths = 2 * max_view_ids;
constexpr std::size_t most_keyframes = 32;
constexpr std::size_t most_plans = 128;

// Adds to a history that is in order of tick. A full one loses its newest entry, never the one being played.
template <typename History, typename Entry>
void append(History& history, Entry entry, std::size_t most) {
  if (history.size() >= most) history.pop_back();
  history.push_back(std::move(entry));
}

}  // namespace

Result<> Timeline::add(const Replica& replica, const Replica::News& news) {
  const Tick tick = replica.tick();
  // A fade moves on only with the snapshots, so that the fog never lifts from something that was lost with
  // one.
  const std::shared_ptr<const ConfigPlan>& plan = replica.plan();
  if (news.config_known && plan &&
      (plans_.empty() || plans_.back().plan != plan || (!plan->is_steady() && plans_.back().since != tick)))
    append(plans_, Planned{tick, plan}, most_plans);

  using Type = Replica::Change::Type;
  by_id_.resize(replica.entities().size());
  for (const Replica::Change& change : news.changes) {
    Path*& path = by_id_[change.id];
    if (change.type == Type::departed) {
      leaving_.push_back(std::exchange(path, nullptr));
      continue;
    }
    if (change.type == Type::renumbered) path = std::exchange(by_id_[change.old_id], nullptr);
    if (change.type == Type::arrived) {
      paths_.push_back(
          std::make_unique<Path>(Path{next_key_++, replica.look(change.id), tick - change.delay}));
      path = paths_.back().get();
    }
    append(path->keyframes, Keyframe{tick, replica.entities()[change.id].motion}, most_keyframes);
  }
  // Thicker fog may be why something left. Until that fog is here to hide it, it stays.
  if (news.config_known) {
    for (Path* path : leaving_) path->gone = tick;
    leaving_.clear();
  }
  if (paths_.size() > most_paths) return fail("too many entities");
  return {};
}

void Timeline::place(Path& path, double time, SceneEntity& entity) const {
  auto& keys = path.keyframes;
  const auto since = [&](Tick tick) { return static_cast<float>(time - static_cast<double>(tick)); };
  while (keys.size() > 1 && since(keys[1].tick) >= 0) keys.erase(keys.begin());

  // Before its first keyframe this runs backwards, which covers for a lost arrival.
  const Motion& from = keys[0].motion;
  entity.position = codec_.position_m_after(from, since(keys[0].tick));
  entity.velocity = from.velocity_mps();
  vec3 angles = from.angles_deg();
  if (keys.size() > 1 && keys[1].tick > keys[0].tick) {
    // The next keyframe has been known for the length of the delay, so its correction is spread over that.
    const Motion& to = keys[1].motion;
    const auto gap = static_cast<float>(keys[1].tick - keys[0].tick);
    const float blend = std::max(
        1 + since(keys[1].tick) / std::min(gap, static_cast<float>(draw_delay_s * tick_rate_)), 0.0f);
    entity.position += (to.position_m() - codec_.position_m_after(from, gap)) * blend;
    entity.velocity = mix(entity.velocity, to.velocity_mps(), blend);
    angles += turn_between(angles, to.angles_deg()) * blend;
  }
  set_angles(entity, angles);
}

// Something that would already have shown in the last frame is new, or late, and must not appear all at once.
// What would not is coming out of hiding, and has to look as if it had been here all along.
void Timeline::introduce(Path& path, const Scene& scene, const Outlook& before, const Outlook& now) const {
  SceneEntity entity{.look = path.look};
  const auto is_hidden = [&](const Outlook& outlook) {
    place(path, std::max(outlook.time, static_cast<double>(path.first - 1)), entity);
    // The view is not known here, so this looks from as high as a camera can be.
    return fog_hides(outlook.fog, outlook.pilot, entity) ||
           hills_hide(scene.terrain.get(), outlook.pilot + vec3(0, camera_reach_m, 0), entity);
  };
  path.shown_at = scene.time_s;
  path.came_unseen = is_hidden(before) || is_hidden(now);
  if (path.came_unseen) return;
  if (!traits(path.look.kind).fleeting) {
    path.fade_s = fade_in_s;
  } else if (static_cast<double>(path.first) < before.time) {  // on time, these do burst into being
    path.fade_s = brief_fade_in_s;
  }
}

float Timeline::age_s(const Path& path, double time) const {
  if (!traits(path.look.kind).dated()) return 0;
  const auto first_age = static_cast<std::int32_t>(static_cast<std::uint32_t>(path.first) - path.look.born);
  return static_cast<float>((time - static_cast<double>(path.first - first_age)) / tick_rate_);
}

// Smoke never fades in: the server may already be withholding what it hides.
void Timeline::add_smoke(double time, Scene& scene) const {
  std::vector<FogBank>& smoke = scene.fog.smoke;
  for (const auto& path : paths_) {
    if (path->look.kind == Kind::smoke && time >= static_cast<double>(path->first) &&
        time < static_cast<double>(path->gone))
      smoke.push_back(
          smoke_at(path->keyframes[0].motion.position_m(), age_s(*path, time), scene.fog.epsilon));
  }
  std::ranges::sort(smoke, {}, [&](const FogBank& bank) {
    return std::tuple(glm::distance(bank.centre, scene.own.position), bank.centre.x, bank.centre.y,
                      bank.centre.z, bank.density);
  });
}

void Timeline::follow_plan(Tick tick) {
  while (plans_.size() > 1 && plans_[1].since <= tick) plans_.pop_front();
  const auto& [since, plan] = plans_.front();
  if (std::exchange(conditions_tick_, since) != since) conditions_ = conditions_at(*plan, since, tick_rate_);
}

void Timeline::sample(double time, Scene& scene) {
  follow_plan(static_cast<Tick>(time));
  scene.fog = conditions_.field;
  scene.sky = conditions_.sky;
  add_smoke(time, scene);
  Outlook now{time, scene.own.key, scene.own.position, scene.fog};
  if (!last_) last_ = now;
  if (last_->own_key != now.own_key) last_->pilot = now.pilot;  // it was put here, and did not fly

  std::erase_if(paths_, [&](const auto& path) { return static_cast<double>(path->gone) <= time; });
  scene.entities.clear();
  fading_in_ = false;
  for (const auto& path : paths_) {
    if (time < static_cast<double>(path->first) && !path->shown_at) continue;
    if (!path->shown_at) introduce(*path, scene, *last_, now);
    SceneEntity& entity = scene.entities.emplace_back(
        SceneEntity{.key = path->key, .look = path->look, .came_unseen = path->came_unseen});
    place(*path, time, entity);
    entity.age_s = age_s(*path, time);
    const auto shown_s = static_cast<float>(scene.time_s - *path->shown_at);
    if (shown_s < path->fade_s) entity.opacity = shown_s / path->fade_s;
    fading_in_ |= entity.opacity < 1;
  }
  last_ = std::move(now);
}

}  // namespace fogline
