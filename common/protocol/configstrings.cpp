#include "common/protocol/configstrings.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr float max_bank_radius_m = 10'000;

std::string numbers(std::initializer_list<float> values) {
  std::string text;
  for (const float value : values) text += (text.empty() ? "" : " ") + number_text(value);
  return text;
}

std::string parameters(const Fog& fog) {
  if (fog.type == FogType::none) return {};
  return fog.type == FogType::linear ? numbers({fog.start_m, fog.end_m}) : numbers({fog.density});
}

// Reads strings one after another, and keeps the first error.
class Reader {
 public:
  explicit Reader(const Configstrings& strings) : strings_(strings) {}

  template <typename Read>
  void operator()(Configstring which, Read read) {
    std::vector<std::string> words;
    for (std::string_view text = strings_[which]; !text.empty();) {
      const std::size_t end = std::min(text.find(' '), text.size());
      words.emplace_back(text.substr(0, end));
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    Arguments arguments(words);
    read(arguments);
    const Result<> done = arguments.finish();
    if (!done && result_) result_ = fail("{}: {}", configstring_names[which], done.error());
  }

  template <typename T>
  Result<T> finish(T value) const {
    if (!result_) return failure(result_);
    return value;
  }

 private:
  const Configstrings& strings_;
  Result<> result_;
};

}  // namespace

void write_fog(Configstrings& strings, const Fog& fog) {
  strings[cs_fog_type] = fog_type_names[static_cast<std::size_t>(fog.type)];
  strings[cs_fog_param] = parameters(fog);
  strings[cs_fog_color] = numbers({fog.color.r, fog.color.g, fog.color.b, fog.color.a});
  strings[cs_fog_shape] =
      fog.shape ? numbers({fog.shape->exp2_share, fog.shape->linear_share, fog.shape->linear_start}) : "";
  strings[cs_fog_epsilon] = numbers({fog.epsilon});
  strings[cs_fog_light] = numbers({fog.light_scale});
  strings[cs_fog_layer] = fog.layer.density > 0 ? numbers({fog.layer.top_m, fog.layer.density}) : "";
  std::vector<std::string> banks;
  banks.reserve(fog.banks.size());
  for (const FogBank& bank : fog.banks) {
    banks.push_back(numbers({bank.centre.x, bank.centre.y, bank.centre.z, bank.radius_m, bank.density}));
  }
  strings[cs_fog_banks] = joined(banks);
  strings[cs_fog_clouds] = fog.clouds.count != 0 ? numbers({fog.clouds.count, fog.clouds.density}) : "";
  strings[cs_fog_shading] = numbers({fog.shading});
}

void write_sky(Configstrings& strings, const Sky& sky) {
  strings[cs_sky] = numbers({sky.clouds});
  strings[cs_time] = numbers({sky.hour});
}

Result<Fog> read_fog(const Configstrings& strings) {
  Fog fog;
  Reader read(strings);
  read(cs_fog_type,
       [&](Arguments& words) { fog.type = static_cast<FogType>(words.choice("type", fog_type_names)); });
  read(cs_fog_param, [&](Arguments& words) { read_fog_parameters(words, fog.type, fog); });
  read(cs_fog_color, [&](Arguments& words) { fog.color = words.color(); });
  read(cs_fog_shape, [&](Arguments& words) {
    if (words.left() == 0) return;
    fog.shape = {words.number("exp2", 0, 1), words.number("linear", 0, 1), words.number("start", 0, 1)};
  });
  read(cs_fog_epsilon,
       [&](Arguments& words) { fog.epsilon = words.number("epsilon", min_fog_epsilon, max_fog_epsilon); });
  read(cs_fog_light, [&](Arguments& words) { fog.light_scale = words.number("scale", 1, max_light_scale); });
  read(cs_fog_layer, [&](Arguments& words) {
    if (words.left() > 0) fog.layer = read_fog_layer(words);
  });
  read(cs_fog_banks, [&](Arguments& words) {
    while (words.left() > 0 && fog.banks.size() < max_fog_banks) fog.banks.push_back(read_fog_bank(words));
  });
  read(cs_fog_clouds, [&](Arguments& words) {
    if (words.left() == 0) return;
    fog.clouds = {words.number("count", 0, max_fog_clouds), words.number("density", 0, max_fog_density)};
  });
  read(cs_fog_shading, [&](Arguments& words) { fog.shading = words.number("shading", 0, 1); });
  return read.finish(std::move(fog));
}

Result<Fog> as_sent(const Fog& fog) {
  Configstrings strings;
  write_fog(strings, fog);
  return read_fog(strings);
}

Result<Sky> read_sky(const Configstrings& strings) {
  Sky sky;
  Reader read(strings);
  read(cs_sky, [&](Arguments& words) { sky.clouds = words.number("clouds", 0, 1); });
  read(cs_time, [&](Arguments& words) { sky.hour = words.number("hour", 0, 24); });
  return read.finish(sky);
}

std::string checksum_text(const Terrain& terrain) {
  return fmt::format("{:08x}", terrain.checksum());
}

void read_fog_parameters(Arguments& words, FogType type, Fog& fog) {
  fog.type = type;
  fog.shape.reset();
  if (type == FogType::linear) {
    fog.start_m = words.number("the start", 0, max_fog_end_m);
    fog.end_m = words.number("the end", 0, max_fog_end_m);
    if (fog.start_m >= fog.end_m) {
      words.refuse(fmt::format("the start, {}, must be less than the end, {}", fog.start_m, fog.end_m));
    }
  } else if (type != FogType::none) {
    fog.density = words.number("the density", 0, max_fog_density);
  }
}

FogLayer read_fog_layer(Arguments& words) {
  return {words.number("the top", 0, ceiling_m), words.number("the density", 0, max_fog_density)};
}

FogBank read_fog_bank(Arguments& words) {
  return {read_position(words), words.number("the radius", 1, max_bank_radius_m),
          words.number("the density", 0, max_fog_density)};
}

vec3 read_position(Arguments& words) {
  return {words.number("X", -world_edge_m, world_edge_m), words.number("Y", -ceiling_m, ceiling_m),
          words.number("Z", -world_edge_m, world_edge_m)};
}

}  // namespace fogline
