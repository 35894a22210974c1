#include "server/weather/fog_changes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "common/base/syntax.hpp"
#include "common/base/text.hpp"
#include "common/protocol/configstrings.hpp"

namespace fogline {
namespace {

constexpr float thicker_step = 1.25f;
constexpr float thinner_step = 0.8f;
constexpr float faintest_density = 1e-9f;
constexpr float shortest_end_m = 1;
constexpr float deepest_sea_m = ceiling_m - highest_ground_m;

template <FogType Type>
void set_type(Arguments& words, FogState& state) {
  read_fog_parameters(words, Type, state.fog);
  state.on = true;
}

void set_color(Arguments& words, FogState& state) {
  state.fog.color = words.color();
  state.on = true;
}

void set_range(Arguments& words, FogState& state) {
  const float range_m = words.number("the range", 1, 1e9f);
  Fog& fog = state.fog;
  fog = with_range(fog, range_m);
  if (fog.type == FogType::linear && fog.end_m > max_fog_end_m) {
    words.refuse(fmt::format("that range would put the end of linear fog past {} m", max_fog_end_m));
  } else if (fog.type != FogType::linear && fog.density > max_fog_density) {
    words.refuse(
        fmt::format("that range needs a density over 1; the shortest is {:.2f} m", range_m * fog.density));
  }
  state.on = true;
}

// Six digits, so that repeated steps give 0.00625 and not 0.006250001.
float tidied(float value) {
  const std::string text = fmt::format("{:.6g}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

void scale_density(Fog& fog, float factor) {
  // Above a sea of fog the haze is slight, and it is the tide that shows.
  if (fog.sea_depth_m) fog.sea_depth_m = std::min(tidied(*fog.sea_depth_m * factor), deepest_sea_m);
  if (fog.type == FogType::linear) {
    const float end_m =
        std::clamp(tidied(fog.end_m / factor), std::min(fog.end_m, shortest_end_m), max_fog_end_m);
    fog.start_m = std::min(tidied(fog.start_m * (end_m / fog.end_m)), end_m * 0.99999f);
    fog.end_m = end_m;
  } else if (range_of_view(fog) != unlimited_m) {
    fog.density =
        std::clamp(tidied(fog.density * factor), std::min(fog.density, faintest_density), max_fog_density);
  } else if (factor > 1) {
    if (fog.type == FogType::none) fog.type = Fog{}.type;
    fog.density = Fog{}.density;
  }
}

void set_layer(Arguments& words, FogState& state) {
  state.fog.layer = words.take("off") ? FogLayer{} : read_fog_layer(words);
  state.fog.sea_depth_m.reset();
  state.on = true;
}

void set_sea(Arguments& words, FogState& state) {
  const float depth_m = words.number("the depth", 0, deepest_sea_m);
  state.fog.layer = {depth_m, words.number("the density", 0, max_fog_density)};
  state.fog.sea_depth_m = depth_m;
  state.on = true;
}

void set_clouds(Arguments& words, FogState& state) {
  FogClouds& clouds = state.fog.clouds = {};
  if (!words.take("off")) {
    clouds.count = static_cast<float>(words.integer("the number of clouds", 0, max_fog_clouds));
    if (words.left() > 0) clouds.density = words.number("the density", 0, max_fog_density);
  }
  state.on = true;
}

void set_shading(Arguments& words, FogState& state) {
  state.fog.shading = words.number("the amount", 0, 1);
  state.on = true;
}

void add_bank(Arguments& words, FogState& state) {
  std::vector<FogBank>& banks = state.fog.banks;
  if (words.take("clear")) {
    banks.clear();
  } else {
    std::erase_if(banks, [](const FogBank& bank) { return bank.density == 0; });
    banks.push_back(read_fog_bank(words));
    if (banks.size() > max_fog_banks) {
      words.refuse(
          fmt::format("there may be at most {} banks; 'fog bank clear' removes them", max_fog_banks));
    }
  }
  state.on = true;
}

constexpr std::array<FogChange, 17> changes{{
    {"none", "", "No uniform fog. A layer, banks and clouds stay.", set_type<FogType::none>},
    {"exp", "DENSITY", "Exponential fog. The density is per metre, from 0 to 1.", set_type<FogType::exp>},
    {"exp2", "DENSITY", "Squared exponential fog: clearer near, and closing faster.",
     set_type<FogType::exp2>},
    {"linear", "START END", "Clear up to START and solid at END, in metres up to 100000.",
     set_type<FogType::linear>},
    {"color", "COLOUR", "Three or four numbers from 0 to 1, #rrggbb or #rrggbbaa.", set_color},
    {"colour", "COLOUR", "The same as 'fog color'.", set_color},
    {"range", "METRES", "Keep the type, and scale it to this range of view.", set_range},
    {"off", "", "Lift all fog, and remember it.", [](Arguments&, FogState& state) { state.on = false; }},
    {"on", "", "Bring back the remembered fog.", [](Arguments&, FogState& state) { state.on = true; }},
    {"toggle", "", "Switch the fog off or on (key F).",
     [](Arguments&, FogState& state) { state.on = !state.on; }},
    {"thinner", "", "Density, and a sea's depth, times 0.8 (key G).",
     [](Arguments&, FogState& state) { scale_density(state.fog, thinner_step); }},
    {"thicker", "", "Density, and a sea's depth, times 1.25 (key H).",
     [](Arguments&, FogState& state) { scale_density(state.fog, thicker_step); }},
    {"layer", "TOP DENSITY | off", "Ground fog below a height.", set_layer},
    {"sea", "DEPTH DENSITY", "A layer whose top is DEPTH metres above the middle of the arena, on any map.",
     set_sea},
    {"bank", "X Y Z RADIUS DENSITY | clear", "Add a ball of fog, or remove them all.", add_bank},
    {"clouds", "N [DENSITY] | off", "Up to 32 banks that form, drift and dissolve around the arena.",
     set_clouds},
    {"shading", "AMOUNT", "From 0, flat and classic, to 1, lit by the sun.", set_shading},
}};

Result<> apply_to_preset(Preset& preset, Words words) {
  Arguments arguments(words);
  if (arguments.take("fog")) {
    return changed_fog({preset.fog}, arguments.rest()).map([&](const FogState& state) {
      preset.fog = state.shown();
    });
  }
  if (arguments.take("time")) {
    preset.hour = arguments.number("the hour", 0, 24);
  } else if (arguments.take("sky")) {
    preset.clouds = arguments.number("the cloud cover", 0, 1);
  } else {
    return fail("a preset holds only 'fog', 'time' and 'sky' commands, not '{}'", printable(words[0], 40));
  }
  return arguments.finish();
}

}  // namespace

Fog FogState::shown() const {
  if (on) return fog;
  return {.type = FogType::none,
          .color = fog.color,
          .epsilon = fog.epsilon,
          .light_scale = fog.light_scale,
          .shading = fog.shading};
}

std::span<const FogChange> fog_changes() {
  return changes;
}

Result<FogState> changed_fog(FogState state, Words words) {
  if (words.empty()) return fail("the change is missing");
  const auto* change = std::ranges::find(changes, lower_case(words[0]), &FogChange::name);
  if (change == changes.end())
    return fail("'{}' is not a change of fog; see 'help fog'", printable(words[0], 40));
  Arguments arguments(words.subspan(1));
  change->apply(arguments, state);
  if (const auto done = arguments.finish(); !done) return failure(done);

  return as_sent(state.fog).map([&](const Fog&) { return state; });
}

bool is_fog_switch(Words words) {
  const std::string name = words.empty() ? "" : lower_case(words[0]);
  return name == "on" || name == "off" || name == "toggle";
}

Result<Preset> load_preset(const SearchPath& presets, std::string_view name, float epsilon) {
  const auto path = presets.find(name);
  if (!path) return failure(path);
  const std::string origin = path->filename().string();
  const auto statements = read_text_file(*path).and_then(
      [&](const std::string& text) { return parse_statements(text, origin, Syntax::values); });
  if (!statements) return failure(statements);
  Preset preset{lower_case(name), {.epsilon = epsilon}};
  for (const Statement& statement : *statements) {
    if (const auto applied = apply_to_preset(preset, statement.words); !applied) {
      return tl::unexpected(located(origin, statement.line, applied.error()));
    }
  }
  return preset;
}

std::string describe(const Fog& fog) {
  Configstrings strings;
  write_fog(strings, fog);
  std::string text = strings[cs_fog_type];
  if (fog.type != FogType::none) text += " " + strings[cs_fog_param];
  text +=
      fmt::format(", colour {:.3g} {:.3g} {:.3g} {:.3g}", fog.color.r, fog.color.g, fog.color.b, fog.color.a);
  if (fog.layer.density > 0) text += ", layer " + strings[cs_fog_layer];
  if (!fog.banks.empty())
    text += fmt::format(", {} bank{}", fog.banks.size(), fog.banks.size() > 1 ? "s" : "");
  if (fog.clouds.count > 0) {
    text += fmt::format(", {:.0f} cloud{} of density {:.3g}", std::ceil(fog.clouds.count),
                        fog.clouds.count > 1 ? "s" : "", fog.clouds.density);
  }
  if (fog.shading > 0) text += fmt::format(", shading {:.2g}", fog.shading);
  const float range_m = range_of_view(fog);
  return text + ", range of view " +
         (range_m == unlimited_m ? "unlimited" : fmt::format("{:.1f} m", range_m));
}

}  // namespace fogline
