#include "tests/bench/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "client/core/random_controls.hpp"
#include "common/base/arguments.hpp"
#include "common/base/lines.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::array<std::string_view, 11> columns{"tick", "craft", "x",   "y",     "z",   "vx",
                                                   "vy",   "vz",    "yaw", "pitch", "roll"};
constexpr int warm_up_ticks = 60;

// Spreadsheets also save with semicolons or tabs, which no column's name holds.
char separator_in(std::string_view header) {
  const std::size_t at = header.find_first_of(",;\t");
  return at == std::string_view::npos ? ',' : header[at];
}

std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  for (const char c : line_content(line)) {
    if (c == separator) cells.emplace_back();
    if (c != separator && c != '"') cells.back() += c;
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  return cells;
}

using Rows = std::map<std::int64_t, std::map<std::int64_t, Trace::Pose>>;

Result<> add_row(Rows& rows, const std::vector<std::string>& header, const std::vector<std::string>& cells) {
  if (cells.size() != header.size()) return fail("{} values under {} columns", cells.size(), header.size());
  std::vector<std::string> ordered;
  ordered.reserve(columns.size());
  for (const std::string_view column : columns)
    ordered.push_back(cells[std::ranges::find(header, column) - header.begin()]);
  Arguments words(ordered);
  const std::int64_t tick = words.integer("tick", 0, INT32_MAX);
  const std::int64_t craft = words.integer("craft", 0, INT32_MAX);
  const auto three = [&](std::size_t first, float limit) {
    return vec3{words.number(columns[first], -limit, limit), words.number(columns[first + 1], -limit, limit),
                words.number(columns[first + 2], -limit, limit)};
  };
  const Trace::Pose pose{three(2, world_edge_m), three(5, 230), three(8, 1e5f)};
  if (!rows[tick].emplace(craft, pose).second)
    words.refuse(fmt::format("craft {} is given twice on tick {}", craft, tick));
  return words.finish();
}

Result<Trace> trace_of(const Rows& rows, std::string_view origin) {
  if (rows.empty() || rows.begin()->second.size() < 2) return fail("{} must hold at least two craft", origin);
  Trace trace;
  for (const auto& [tick, poses] : rows) {
    const auto craft = &std::pair<const std::int64_t, Trace::Pose>::first;
    const std::int64_t expected = rows.begin()->first + std::ssize(trace.ticks);
    if (tick != expected || !std::ranges::equal(poses, rows.begin()->second, {}, craft, craft)) {
      return fail("{}: tick {} does not hold the same craft as the first tick", origin, expected);
    }
    auto& fleet = trace.ticks.emplace_back();
    for (const auto& entry : poses) fleet.push_back(entry.second);
  }
  return trace;
}

}  // namespace

Result<Trace> read_trace(std::istream& csv, std::string_view origin) {
  const std::string text = (std::ostringstream() << csv.rdbuf()).str();
  const std::vector<std::string_view> lines = split_lines(text);
  for (int i = 0; i < std::ssize(lines); ++i) {
    if (const auto checked = check_utf8(lines[i]); !checked)
      return tl::unexpected(located(origin, i + 1, checked.error()));
  }
  const std::string first_line = lower_case(lines.empty() ? "" : lines[0]);
  const char separator = separator_in(first_line);
  const std::vector<std::string> header = cells_of(first_line, separator);
  for (const std::string_view column : columns) {
    if (std::ranges::find(header, column) == header.end()) {
      return fail("{}:1: there is no column '{}'; a trace starts with the line {}", origin, column,
                  fmt::join(columns, ","));
    }
  }
  Rows rows;
  for (int i = 1; i < std::ssize(lines); ++i) {
    const std::vector<std::string> cells = cells_of(lines[i], separator);
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    if (const auto added = add_row(rows, header, cells); !added)
      return tl::unexpected(located(origin, i + 1, added.error()));
  }
  return trace_of(rows, origin);
}

std::string trace_csv(const Trace& trace) {
  std::string csv = fmt::format("{}\n", fmt::join(columns, ","));
  for (std::size_t tick = 0; tick < trace.ticks.size(); ++tick) {
    for (std::size_t craft = 0; craft < trace.ticks[tick].size(); ++craft) {
      const Trace::Pose& pose = trace.ticks[tick][craft];
      csv += fmt::format("{},{}", tick, craft);
      for (const vec3 v : {pose.position, pose.velocity, pose.angles_deg})
        csv += fmt::format(",{:.4f},{:.4f},{:.4f}", v.x, v.y, v.z);
      csv += '\n';
    }
  }
  return csv;
}

Trace make_trace(int craft, int ticks, float arena_m, std::uint64_t seed) {
  const Terrain sea(1, std::vector<std::int16_t>(4));
  Trace trace{std::vector<std::vector<Trace::Pose>>(ticks)};
  for (int index = 0; index < craft; ++index) {
    Random random(seed, index);
    const vec3 start{random.between(-0.5f, 0.5f) * arena_m, arena_floor_m + random.between(0, 300),
                     random.between(-0.5f, 0.5f) * arena_m};
    Craft flown = Craft::placed(sea, start, random.between(-180, 180));
    RandomControls controls(random.next(), arena_m);
    for (int tick = -warm_up_ticks; tick < ticks; ++tick) {
      fly(flown, controls.next(flown, min_tick_rate), sea, min_tick_rate);
      if (tick >= 0)
        trace.ticks[tick].push_back({flown.position_m(), flown.velocity_mps(), flown.angles_deg()});
    }
  }
  return trace;
}

}  // namespace fogline
