#include "common/protocol/config_cells.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::size_t first_block = ConfigCells::header_cells;
constexpr std::size_t second_block = first_block + ConfigCells::fog_cells;

// The cell in the same place of the other block, or the cell itself in the header.
constexpr std::size_t twin_of(std::size_t cell) {
  if (cell < first_block) return cell;
  return cell < second_block ? cell + ConfigCells::fog_cells : cell - ConfigCells::fog_cells;
}

// Two cursors with the same calls, so that one function lays a plan out and reads it back.
struct Storer {
  std::uint32_t* row;
  std::size_t at = 0;
  ConfigCells::Changes changes{};

  void whole(std::uint32_t value) {
    if (std::exchange(row[at], value) != value) changes.set(at);
    ++at;
  }
  void number(float value) { whole(std::bit_cast<std::uint32_t>(value)); }
  void choice(auto value, std::size_t /*most*/) { whole(static_cast<std::uint32_t>(value)); }
  void count(const auto& list, std::size_t most) { choice(list.size(), most); }
  void present(const auto& optional) { choice(optional.has_value(), 1); }
};

struct Loader {
  const std::uint32_t* row;
  std::size_t at = 0;
  bool ok = true;

  void whole(std::uint32_t& value) { value = row[at++]; }
  void number(float& value) { value = std::bit_cast<float>(row[at++]); }
  std::uint32_t at_most(std::size_t most) {
    ok &= row[at] <= most;
    return std::min<std::uint32_t>(row[at++], most);
  }
  template <typename T>
  void choice(T& value, std::size_t most) {
    value = static_cast<T>(at_most(most));
  }
  void count(auto& list, std::size_t most) { list.resize(at_most(most)); }
  void present(auto& optional) {
    if (at_most(1) == 1) optional.emplace();
  }
};

void numbers(auto& cursor, auto&... values) {
  (cursor.number(values), ...);
}

void fog_fields(auto& cursor, std::size_t block, auto& fog) {
  cursor.at = block;
  cursor.choice(fog.type, fog_type_names.size() - 1);
  numbers(cursor, fog.density, fog.start_m, fog.end_m, fog.color.r, fog.color.g, fog.color.b, fog.color.a,
          fog.epsilon, fog.light_scale, fog.layer.top_m, fog.layer.density, fog.clouds.count,
          fog.clouds.density, fog.shading);
  cursor.present(fog.shape);
  if (fog.shape) numbers(cursor, fog.shape->exp2_share, fog.shape->linear_share, fog.shape->linear_start);
  cursor.at += fog.shape ? 0 : 3;
  cursor.count(fog.banks, max_fog_banks);
  for (auto& bank : fog.banks)
    numbers(cursor, bank.centre.x, bank.centre.y, bank.centre.z, bank.radius_m, bank.density);
  assert(cursor.at <= block + ConfigCells::fog_cells);
}

// Returns whether the span is running. If not, its start and what it started from are left out.
bool span_fields(auto& cursor, auto& span) {
  cursor.number(span.seconds);
  if (span.seconds == 0) {
    ++cursor.at;
    return false;
  }
  cursor.whole(span.start);
  return true;
}

void dial_fields(auto& cursor, auto& dial) {
  cursor.number(dial.to);
  if (span_fields(cursor, dial.span)) {
    cursor.number(dial.from);
  } else {
    ++cursor.at;
  }
}

void plan_fields(auto& cursor, auto& plan, bool ends_in_second) {
  cursor.choice(ends_in_second, 1);
  cursor.number(plan.range_limit_m);
  cursor.whole(plan.origin.seed);
  numbers(cursor, plan.origin.home.x, plan.origin.home.y, plan.origin.home.z);
  dial_fields(cursor, plan.hour);
  dial_fields(cursor, plan.clouds);
  dial_fields(cursor, plan.veil);
  numbers(cursor, plan.wall.centre.x, plan.wall.centre.y, plan.wall.centre.z);
  dial_fields(cursor, plan.wall.radius_m);
  const bool fading = span_fields(cursor, plan.fade);
  assert(cursor.at == first_block);
  fog_fields(cursor, ends_in_second ? second_block : first_block, plan.to);
  if (fading) fog_fields(cursor, ends_in_second ? first_block : second_block, plan.from);
}

}  // namespace

ConfigCells::Changes ConfigCells::assign(const ConfigPlan& plan) {
  std::array rows{row_, row_};
  std::array storers{Storer{rows[0].data()}, Storer{rows[1].data()}};
  plan_fields(storers[0], plan, false);
  plan_fields(storers[1], plan, true);
  const std::size_t cheaper = storers[1].changes.count() < storers[0].changes.count() ? 1 : 0;
  row_ = rows[cheaper];
  if (map_ == plan.map) return storers[cheaper].changes;
  map_ = plan.map;
  return storers[cheaper].changes.set(map_cell);
}

// Each cell is the gap since the last, and then its value, or one bit if its twin has that value already.
void ConfigCells::write(BitWriter& out, const Changes& changes) const {
  out.put(golomb(changes.count(), 0));
  std::size_t next = 0;
  for (std::size_t cell = 0; cell < count; ++cell) {
    if (!changes[cell]) continue;
    out.put(golomb(cell - std::exchange(next, cell + 1), 0));
    if (cell == map_cell) {
      for (const std::string& text : map_) out.field(text, max_map_string_bytes);
      continue;
    }
    const std::size_t twin = twin_of(cell);
    const bool copied = (twin < cell || !changes[twin]) && row_[twin] == row_[cell];
    out.field(copied);
    if (!copied) out.put(row_[cell], 32);
  }
}

bool ConfigCells::read(BitReader& in) {
  const ConfigCells before = *this;
  std::size_t cell = 0;
  for (std::uint32_t left = in.get_golomb(0); left > 0 && in.ok(); --left, ++cell) {
    cell += in.get_golomb(0);
    if (cell > map_cell) {
      in.refuse();
    } else if (cell == map_cell) {
      for (std::string& text : map_) in.field(text, max_map_string_bytes);
    } else {
      row_[cell] = in.get(1) != 0 ? row_[twin_of(cell)] : static_cast<std::uint32_t>(in.get(32));
    }
  }
  return row_ != before.row_ || map_ != before.map_;
}

Result<ConfigPlan> ConfigCells::plan() const {
  ConfigPlan plan;
  Loader loader{row_.data()};
  plan_fields(loader, plan, false);
  if (!loader.ok) return fail("a choice is out of range");
  std::ranges::transform(map_, plan.map.begin(), [](const std::string& text) { return printable(text); });
  return check(plan).map([&] { return std::move(plan); });
}

}  // namespace fogline
