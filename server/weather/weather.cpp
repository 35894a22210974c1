#include "server/weather/weather.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/text.hpp"
#include "common/world/spawn_points.hpp"

namespace fogline {
namespace {

constexpr std::string_view overruled_note = "the mode's weather has stopped until the next round";

}  // namespace

Weather::Weather(const Settings& settings, const SearchPath& presets, Tick now)
    : settings_(settings), presets_(presets), now_(now), common_{std::make_shared<Fade>()} {}

const Weather::FadePtr& Weather::fade_of(Whose whose) const {
  const auto found = whose ? own_.find(*whose) : own_.end();
  return found != own_.end() ? found->second.fade : common_.fade;
}

Fog Weather::with_settings(Fog fog) const {
  fog.epsilon = settings_.fog_epsilon;
  fog.light_scale = settings_.fog_light_scale;
  if (fog.sea_depth_m) fog.layer.top_m = std::round(origin_.home.y) + *fog.sea_depth_m;
  return fog;
}

Fog Weather::current(const Fade& fade) const {
  return fade_between(with_settings(fade.from), with_settings(fade.target.shown()),
                      fade.span.progress(now_, settings_.tick_rate));
}

Weather::FadePtr Weather::start_fade(const Fade& base, FogState target, float seconds) const {
  return std::make_shared<Fade>(Fade{std::move(target), current(base), starting(seconds)});
}

Result<Weather::FadePtr> Weather::next_fade(const Fade& base, Words words,
                                            std::optional<Preset>& preset) const {
  Arguments arguments(words);
  const float seconds = arguments.take("fade") ? arguments.number("the fade's time", 0, longest_fade_s) : 0;
  if (arguments.take("preset")) {
    const std::string name = arguments.word("the preset");
    auto loaded =
        arguments.finish().and_then([&] { return load_preset(presets_, name, settings_.fog_epsilon); });
    if (!loaded) return failure(loaded);
    preset = std::move(*loaded);
    return start_fade(base, {preset->fog}, seconds);
  }
  const Words change = arguments.rest();
  // A change takes over from where a fade has got to.
  const bool midway = is_running(base.span) && !is_fog_switch(change);
  const FogState start =
      midway ? FogState{current(base)} : FogState{with_settings(base.target.fog), base.target.on};
  return arguments.finish().and_then([&] { return changed_fog(start, change); }).map([&](FogState target) {
    return start_fade(base, std::move(target), seconds);
  });
}

Result<std::string> Weather::change(Words words, Whose whose, Author author) {
  if (author == Author::mode) {
    const bool admins_own = whose && own_.contains(*whose) && own_.at(*whose).author == Author::admin;
    if (mode_overruled_ || admins_own) return fail("an admin has set this fog");
  }
  if (whose && words.size() == 1 && lower_case(words[0]) == "reset") {
    own_.erase(*whose);
    return {};
  }
  const std::pair key(fade_of(whose), quoted(words));
  std::optional<Preset> preset;
  const auto shared = whose ? made_this_tick_.find(key) : made_this_tick_.end();
  const Result<FadePtr> next =
      shared != made_this_tick_.end() ? shared->second : next_fade(*key.first, words, preset);
  if (!next) return failure(next);

  std::string note = take_over(author, whose);
  if (author == Author::admin && !whose && overrule_veils()) note = overruled_note;
  if (whose) {
    made_this_tick_[key] = *next;
    own_[*whose] = {*next, author};
  } else {
    set_common(*next, preset ? &*preset : nullptr);
  }
  return note;
}

std::string Weather::take_over(Author author, Whose whose) {
  if (author == Author::mode && !before_mode_) before_mode_ = common_;
  if (whose) return {};
  std::string note = set_cycle_aside() ? "the cycle has stopped" : "";
  if (author == Author::admin && before_mode_ && !std::exchange(mode_overruled_, true)) {
    std::erase_if(own_, [](const auto& entry) { return entry.second.author == Author::mode; });
    note = overruled_note;
  }
  return note;
}

Result<std::string> Weather::start_cycle(float seconds, Words preset_names) {
  Cycle cycle{.seconds = seconds};
  for (const std::string& name : preset_names) {
    auto preset = load_preset(presets_, name, settings_.fog_epsilon);
    if (!preset) return failure(preset);
    cycle.presets.push_back(std::move(*preset));
  }
  return run_cycle(std::move(cycle));
}

Result<std::string> Weather::resume_cycle() {
  if (common_.cycle) return "the cycle was running";
  if (!stopped_cycle_) return fail("no cycle has been stopped");
  return run_cycle(*stopped_cycle_);
}

std::string Weather::run_cycle(Cycle cycle) {
  common_.cycle.reset();
  std::string note = take_over(Author::admin, {});
  common_.cycle = std::move(cycle);
  hold_common();
  advance(now_);
  return note;
}

bool Weather::set_cycle_aside() {
  if (!common_.cycle) return false;
  --common_.cycle->next;
  stopped_cycle_ = std::exchange(common_.cycle, std::nullopt);
  return true;
}

bool Weather::stop_cycle() {
  if (!set_cycle_aside()) return false;
  hold_common();
  return true;
}

bool Weather::overrule_veils() {
  const bool had_any = !std::exchange(veils_, {}).empty();
  mode_overruled_ |= had_any;
  return had_any;
}

std::string Weather::reset() {
  std::string note = take_over(Author::admin, {});
  if (overrule_veils()) note = overruled_note;
  const Preset defaults{.hour = Sky{}.hour, .clouds = Sky{}.clouds};
  set_common(start_fade(*common_.fade, {}, 0), &defaults);
  return note;
}

void Weather::set_veil(PilotId pilot, float range_m, float seconds) {
  if (range_m == 0 || mode_overruled_) {
    veils_.erase(pilot);
    return;
  }
  const Dial wanted{thickness_of(published(pilot)->wanted_range_m), thickness_of(range_m), starting(seconds)};
  auto shared = std::ranges::find_if(veils_of_this_tick_, [&](const std::shared_ptr<Veil>& veil) {
    const Dial& made = veil->thickness;
    return made.to == wanted.to && made.span == wanted.span && (seconds == 0 || made.from == wanted.from);
  });
  if (shared == veils_of_this_tick_.end())
    shared = veils_of_this_tick_.insert(shared, std::make_shared<Veil>(Veil{wanted}));
  veils_[pilot] = *shared;
}

Weather::Veil* Weather::veil_of(Whose whose) const {
  const auto found = whose && !own_.contains(*whose) ? veils_.find(*whose) : veils_.end();
  return found != veils_.end() ? found->second.get() : nullptr;
}

void Weather::set_wall(vec3 centre, float radius_m, float seconds) {
  const float now_m = wall_.radius_m.at(now_, settings_.tick_rate);
  wall_ = {centre, {now_m, radius_m, starting(now_m > 0 ? seconds : 0)}};
  ++revision_;
}

void Weather::leave_mode() {
  veils_.clear();
  wall_ = {};
  if (before_mode_) common_ = *std::exchange(before_mode_, std::nullopt);
  std::erase_if(own_, [](const auto& entry) { return entry.second.author == Author::mode; });
  mode_overruled_ = false;
  ++revision_;
}

void Weather::advance(Tick now) {
  now_ = now;
  made_this_tick_.clear();
  veils_of_this_tick_.clear();
  for (Dial* dial : {&common_.hour, &common_.clouds, &wall_.radius_m}) {
    if (dial->span.seconds == 0 || is_running(dial->span)) continue;
    dial->span = {};
    ++revision_;
  }
  if (common_.cycle && !is_running(common_.fade->span)) {
    Cycle& cycle = *common_.cycle;
    const Preset& preset = cycle.presets[cycle.next++ % cycle.presets.size()];
    set_common(start_fade(*common_.fade, {preset.fog}, cycle.seconds), &preset);
  }
}

// A sky that was fading along with the last fog stops where it is, as that fog does.
void Weather::set_common(FadePtr next, const Preset* preset) {
  const Span last = std::exchange(common_.fade, std::move(next))->span;
  if (common_.hour.span == last) set_hour(sky().hour, 0);
  if (common_.clouds.span == last) set_clouds(sky().clouds, 0);
  if (preset != nullptr && preset->hour) set_hour(*preset->hour, common_.fade->span.seconds);
  if (preset != nullptr && preset->clouds) set_clouds(*preset->clouds, common_.fade->span.seconds);
}

// A point in a fade may not be fit to send, and then its end is held instead.
void Weather::hold_common() {
  const Fade& fade = *common_.fade;
  set_common(start_fade(fade, {as_sent(current(fade)).value_or(fade.target.shown())}, 0));
}

void Weather::set_hour(float hour, float seconds) {
  // The clock takes the short way round.
  common_.hour = {hour - std::remainder(hour - sky().hour, 24.0f), hour, starting(seconds)};
  ++revision_;
}

void Weather::set_clouds(float clouds, float seconds) {
  common_.clouds = {sky().clouds, clouds, starting(seconds)};
  ++revision_;
}

Sky Weather::sky() const {
  return ConfigPlan{.hour = common_.hour, .clouds = common_.clouds}.sky(now_, settings_.tick_rate);
}

void Weather::set_map(std::string_view name, const Map& map, const Terrain& terrain) {
  map_ = {fmt::format("{} {}", name, map.seed), map_text(map), checksum_text(terrain)};
  origin_ = {map.seed, find_home(terrain)};
  ++revision_;
}

void Weather::set_range_limit(float range_m) {
  if (std::exchange(range_limit_m_, range_m) != range_m) ++revision_;
}

ConfigPlan Weather::plan_of(const Fade& fade, const Veil* veil) const {
  return {with_settings(fade.from),
          with_settings(fade.target.shown()),
          fade.span,
          common_.hour,
          common_.clouds,
          range_limit_m_,
          map_,
          origin_,
          veil != nullptr ? veil->thickness : Dial{},
          fade.target.on ? wall_ : FogWall{}};
}

const std::shared_ptr<const Published>& Weather::published(Whose whose) const {
  const FadePtr& shown = fade_of(whose);
  Veil* veil = veil_of(whose);
  const auto has_ended = [&](Span& span) {
    const bool ended = span.seconds > 0 && !is_running(span);
    if (ended) span = {};
    return ended;
  };
  Cache& cache = veil != nullptr ? veil->cache : shown->cache;
  if (has_ended(shown->span)) shown->cache.revision = 0;
  if (veil != nullptr && (has_ended(veil->thickness.span) || veil->base != shown ||
                          cache.published->plan->fade != shown->span)) {
    veil->base = shown;
    cache.revision = 0;
  }
  const bool replanned = cache.revision != revision_;
  if (replanned || (cache.tick != now_ && !cache.published->plan->is_steady())) {
    auto plan = replanned ? std::make_shared<const ConfigPlan>(plan_of(*shown, veil)) : cache.published->plan;
    cache = {std::make_shared<Published>(Published{conditions_at(*plan, now_, settings_.tick_rate), plan}),
             revision_, now_};
  }
  return cache.published;
}

std::string Weather::description(Whose whose) const {
  const Fade& shown = *fade_of(whose);
  std::string text = "fog " + describe(published(whose)->fog);
  if (const float progress = shown.span.progress(now_, settings_.tick_rate); progress < 1) {
    text += fmt::format("; fading in {:.1f} s to {}", shown.span.seconds * (1 - progress),
                        describe(with_settings(shown.target.shown())));
  } else if (!shown.target.on) {
    Configstrings strings;
    write_fog(strings, shown.target.fog);
    text += fmt::format("; off, remembering {}", trimmed(strings[cs_fog_type] + " " + strings[cs_fog_param]));
  }
  if (published(whose)->wanted_range_m > range_limit_m_)
    text += "; the range is limited because the server is overloaded";
  if (&shown == common_.fade.get() && common_.cycle) text += "; cycling";
  return text;
}

}  // namespace fogline
