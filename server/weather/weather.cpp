#include "server/weather/weather.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/text.hpp"

namespace fogline {

float Weather::Span::progress(double now_s) const {
  return seconds > 0 ? static_cast<float>(std::min((now_s - start_s) / seconds, 1.0)) : 1;
}

Weather::Weather(const Settings& settings, const SearchPath& presets)
    : settings_(settings), presets_(presets), common_{std::make_shared<Fade>()} {}

const Weather::FadePtr& Weather::fade_of(Whose whose) const {
  const auto found = whose ? own_.find(*whose) : own_.end();
  return found != own_.end() ? found->second.fade : common_.fade;
}

Fog Weather::with_settings(Fog fog) const {
  fog.epsilon = settings_.fog_epsilon;
  fog.light_scale = settings_.fog_light_scale;
  return fog;
}

Fog Weather::current(const Fade& fade) const {
  return fade_between(with_settings(fade.from), with_settings(fade.target.shown()),
                      fade.span.progress(now_s_));
}

Weather::FadePtr Weather::start_fade(const Fade& base, FogState target, float seconds) const {
  return std::make_shared<Fade>(Fade{std::move(target), current(base), {now_s_, seconds}});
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
  const bool midway = base.span.progress(now_s_) < 1 && !is_fog_switch(change);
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
    forget(*whose);
    return {};
  }
  const std::pair key(fade_of(whose), quoted(words));
  std::optional<Preset> preset;
  const auto shared = whose ? made_this_tick_.find(key) : made_this_tick_.end();
  const Result<FadePtr> next =
      shared != made_this_tick_.end() ? shared->second : next_fade(*key.first, words, preset);
  if (!next) return failure(next);

  std::string note = take_over(author, whose);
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
  std::string note = std::exchange(common_.cycle, std::nullopt) ? "the cycle has stopped" : "";
  if (author == Author::admin && before_mode_ && !std::exchange(mode_overruled_, true)) {
    std::erase_if(own_, [](const auto& entry) { return entry.second.author == Author::mode; });
    note = "the mode's weather has stopped until the next round";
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
  common_.cycle.reset();
  std::string note = take_over(Author::admin, {});
  common_.cycle = std::move(cycle);
  hold_common();
  advance(now_s_);
  return note;
}

bool Weather::stop_cycle() {
  if (!std::exchange(common_.cycle, std::nullopt)) return false;
  hold_common();
  return true;
}

void Weather::leave_mode() {
  if (before_mode_) common_ = *std::exchange(before_mode_, std::nullopt);
  std::erase_if(own_, [](const auto& entry) { return entry.second.author == Author::mode; });
  mode_overruled_ = false;
  ++revision_;
}

void Weather::advance(double now_s) {
  if (common_.hour.span.progress(now_s_) < 1 || common_.clouds.span.progress(now_s_) < 1) ++revision_;
  now_s_ = now_s;
  made_this_tick_.clear();
  if (common_.cycle && common_.fade->span.progress(now_s) >= 1) {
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

// What was last published is known to be fit to send, which a point in a fade may not be.
void Weather::hold_common() {
  set_common(start_fade(*common_.fade, {published()->fog}, 0));
}

void Weather::set_hour(float hour, float seconds) {
  // The clock takes the short way round.
  common_.hour = {hour - std::remainder(hour - sky().hour, 24.0f), hour, {now_s_, seconds}};
  ++revision_;
}

void Weather::set_clouds(float clouds, float seconds) {
  common_.clouds = {sky().clouds, clouds, {now_s_, seconds}};
  ++revision_;
}

Sky Weather::sky() const {
  const float hour = common_.hour.at(now_s_);
  return {hour - 24 * std::floor(hour / 24), common_.clouds.at(now_s_)};
}

void Weather::set_map(std::string_view name, const Map& map, const Terrain& terrain) {
  write_map(map_strings_, name, map, terrain);
  ++revision_;
}

const std::shared_ptr<const Published>& Weather::published(Whose whose) const {
  const Fade& shown = *fade_of(whose);
  const float progress = shown.span.progress(now_s_);
  if (shown.revision != revision_ || shown.progress != progress) {
    Configstrings strings = map_strings_;
    write_sky(strings, sky());
    write_fog(strings, current(shown));
    auto fog = read_fog(strings);
    if (!fog) {
      // A fade between fogs at the very limits can round past them. Its end is known to be good.
      write_fog(strings, with_settings(shown.target.shown()));
      fog = read_fog(strings);
    }
    shown.published = std::make_shared<Published>(Published{std::move(strings), fog.value(), FogField(*fog)});
    shown.revision = revision_;
    shown.progress = progress;
  }
  return shown.published;
}

std::string Weather::description(Whose whose) const {
  const Fade& shown = *fade_of(whose);
  std::string text = "fog " + describe(published(whose)->fog);
  if (const float progress = shown.span.progress(now_s_); progress < 1) {
    text += fmt::format("; fading in {:.1f} s to {}", shown.span.seconds * (1 - progress),
                        describe(with_settings(shown.target.shown())));
  } else if (!shown.target.on) {
    Configstrings strings;
    write_fog(strings, shown.target.fog);
    text += fmt::format("; off, remembering {}", trimmed(strings[cs_fog_type] + " " + strings[cs_fog_param]));
  }
  if (&shown == common_.fade.get() && common_.cycle) text += "; cycling";
  return text;
}

}  // namespace fogline
