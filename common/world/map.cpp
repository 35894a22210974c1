#include "common/world/map.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "common/base/arguments.hpp"
#include "common/base/syntax.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr int max_faults = 1'000;

struct NumberField {
  std::string_view name;
  float Map::* value;
  float least;
  float most;
};

constexpr std::array<NumberField, 13> numbers{{
    {"land", &Map::land, 0.2f, 0.8f},
    {"height", &Map::height_m, 100, highest_ground_m - 50},
    {"feature_size", &Map::feature_m, 1'000, 8'000},
    {"ridges", &Map::ridges, 0, 1},
    {"plateau", &Map::plateau, 0, 1},
    {"steepness", &Map::steepness, 0.3f, 3},
    {"valley_floor", &Map::valley_m, 1, 500},
    {"roughness", &Map::roughness, 0, 1},
    {"terrace", &Map::terrace_m, 0, 300},
    {"snow_line", &Map::snow_line_m, 0, 2'000},
    {"tree_line", &Map::tree_line_m, 0, 2'000},
    {"forest", &Map::forest, 0, 1},
    {"broadleaf", &Map::broadleaf, 0, 1},
}};

struct ColorField {
  std::string_view name;
  vec3 Map::* value;
};

constexpr std::array<ColorField, 5> colors{{
    {"grass", &Map::grass},
    {"rock", &Map::rock},
    {"sand", &Map::sand},
    {"leaves", &Map::leaves},
    {"shallows", &Map::shallows},
}};

std::string unknown_name(std::string_view name) {
  std::vector<std::string> names{"seed", "faults"};
  for (const NumberField& field : numbers) names.emplace_back(field.name);
  for (const ColorField& field : colors) names.emplace_back(field.name);
  const auto guess = nearest(name, names);
  return fmt::format("a map has no value named '{}'{}", printable(name, 40),
                     guess ? fmt::format("; did you mean {}?", *guess) : "");
}

Result<> read_value(Map& map, Words words) {
  Arguments arguments(words);
  const std::string name = lower_case(arguments.word("the name"));
  const auto* const number = std::ranges::find(numbers, name, &NumberField::name);
  const auto* const color = std::ranges::find(colors, name, &ColorField::name);
  if (name == "seed") {
    map.seed = arguments.integer(name, 0, std::numeric_limits<std::uint32_t>::max());
  } else if (name == "faults") {
    map.faults = static_cast<int>(arguments.integer(name, 1, max_faults));
  } else if (number != numbers.end()) {
    map.*number->value = arguments.number(name, number->least, number->most);
  } else if (color != colors.end()) {
    map.*color->value = vec3(arguments.color());
  } else {
    arguments.refuse(unknown_name(name));
  }
  return arguments.finish();
}

}  // namespace

Result<Map> parse_map(std::string_view text, std::string_view origin) {
  const auto statements = parse_statements(text, origin, Syntax::values);
  if (!statements) return failure(statements);
  Map map;
  for (const Statement& statement : *statements) {
    const auto read = read_value(map, statement.words);
    if (!read) return tl::unexpected(located(origin, statement.line, read.error()));
  }
  return map;
}

Map known_parts_of_map(std::string_view text) {
  Map map;
  for (const Statement& statement :
       parse_statements(text, "", Syntax::values).value_or(std::vector<Statement>())) {
    if (Map changed = map; read_value(changed, statement.words)) map = changed;
  }
  return map;
}

std::string map_text(const Map& map) {
  std::string text = fmt::format("seed {}; faults {}", map.seed, map.faults);
  for (const NumberField& field : numbers) text += fmt::format("; {} {}", field.name, map.*field.value);
  for (const ColorField& field : colors) {
    const vec3 color = map.*field.value;
    text += fmt::format("; {} {} {} {}", field.name, color.r, color.g, color.b);
  }
  return text;
}

}  // namespace fogline
