#include <algorithm>

#include "common/recording/chunk_codec.hpp"

namespace fogline {
namespace {

// The size of a list, and then each slot that `changed`, as one more than the gap since the last. A 0 ends
// them.
void add_changes(StreamWriter& out, std::size_t size, auto changed, auto add) {
  out.natural(size);
  std::size_t next = 0;
  for (std::size_t slot = 0; slot < size; ++slot) {
    if (!changed(slot)) continue;
    out.natural(1 + slot - std::exchange(next, slot + 1));
    add(slot);
  }
  out.natural(0);
}

bool are_same(std::span<const FogBank> a, std::span<const FogBank> b) {
  return std::ranges::equal(a, b, [](const FogBank& one, const FogBank& other) {
    return one.centre == other.centre && one.radius_m == other.radius_m && one.density == other.density;
  });
}

}  // namespace

void ChunkEncoder::add(const Moment& moment) {
  StreamWriter& facts = state_.facts;
  const bool is_new = std::exchange(match_, moment.match) != moment.match;
  facts.flag(is_new);
  if (is_new) layout::match_card(facts, *match_);
  const auto notices = std::span(moment.notices).first(std::min(moment.notices.size(), max_recorded_notices));
  facts.count(notices, max_recorded_notices);
  for (const Notice& notice : notices) layout::notice(facts, notice);
  add_weathers(moment.weathers);
  add_pilots(moment.pilots);
  add_entities(moment);
}

void ChunkEncoder::add_weathers(std::span<const RecordedWeather> weathers) {
  state_.facts.natural(weathers.size());
  state_.weather_rows.resize(weathers.size());
  for (std::size_t i = 0; i < weathers.size(); ++i) {
    const RecordedWeather& weather = weathers[i];
    auto& rows = state_.weather_rows[i];
    const bool shares = i > 0 && are_same(weather.fog.banks, weathers[i - 1].fog.banks) &&
                        are_same(weather.clouds, weathers[i - 1].clouds);
    state_.weathers.add(rows.row, {}, [&](auto& io) { layout::weather(io, weather, shares); });
    rows.banks.resize(shares ? 0 : weather.fog.banks.size());
    rows.clouds.resize(shares ? 0 : weather.clouds.size());
    for (std::size_t k = 0; k < rows.banks.size(); ++k)
      state_.banks.add(rows.banks[k], {}, [&](auto& io) { layout::bank(io, weather.fog.banks[k]); });
    for (std::size_t k = 0; k < rows.clouds.size(); ++k)
      state_.banks.add(rows.clouds[k], {}, [&](auto& io) { layout::cloud(io, weather.clouds[k]); });
  }
}

void ChunkEncoder::add_pilots(std::span<const RecordedPilot> pilots) {
  StreamWriter& facts = state_.facts;
  pilots_.resize(pilots.size());
  state_.pilot_rows.resize(pilots.size());
  const auto has_new_card = [&](std::size_t i) { return pilots[i].card != pilots_[i].card; };
  add_changes(facts, pilots.size(), has_new_card, [&](std::size_t i) {
    pilots_[i].card = pilots[i].card;
    facts.natural(pilots[i].card ? 1 : 0);
    if (pilots[i].card) layout::pilot_card(facts, *pilots[i].card);
  });
  const auto has_new_blips = [&](std::size_t i) { return pilots[i].blips != pilots_[i].blips; };
  add_changes(facts, pilots.size(), has_new_blips, [&](std::size_t i) {
    pilots_[i].blips = pilots[i].blips;
    const auto newest = std::span(pilots[i].blips).last(std::min(pilots[i].blips.size(), max_recorded_blips));
    facts.count(newest, max_recorded_blips);
    for (const std::uint32_t slot : newest) facts.integer(slot);
  });
  for (std::size_t i = 0; i < pilots.size(); ++i) {
    if (pilots[i].card) {
      state_.pilots.add(state_.pilot_rows[i], state_.pilot_rule,
                        [&](auto& io) { layout::pilot(io, pilots[i]); });
    } else {
      state_.pilots.skip();
    }
  }
}

void ChunkEncoder::add_entities(const Moment& moment) {
  const std::vector<RecordedEntity>& entities = moment.entities;
  StreamWriter& facts = state_.facts;
  serials_.resize(entities.size());
  state_.entity_rows.resize(entities.size());
  const auto is_other = [&](std::size_t slot) { return entities[slot].serial != serials_[slot]; };
  add_changes(facts, entities.size(), is_other, [&](std::size_t slot) {
    const RecordedEntity& entity = entities[slot];
    serials_[slot] = entity.serial;
    facts.natural(entity.serial != 0 ? 1 + static_cast<int>(entity.look.kind) : 0);
    if (entity.serial == 0) return;
    facts.integer(
        static_cast<std::int32_t>(entity.serial - std::exchange(state_.last_serial, entity.serial)));
    facts.natural(
        traits(entity.look.kind).dated() ? static_cast<std::uint32_t>(moment.tick) - entity.look.born : 0);
    layout::birth(facts, entity);
    state_.start_entity(slot, entity.owner);
  });
  for (std::size_t slot = 0; slot < entities.size(); ++slot) {
    const RecordedEntity& entity = entities[slot];
    if (entity.serial == 0 || entity.rides) {
      state_.entities.skip();
    } else {
      state_.entities.add(state_.entity_rows[slot], state_.entity_rule,
                          [&](auto& io) { layout::entity(io, entity); });
    }
  }
}

std::size_t ChunkEncoder::size() {
  std::size_t bytes = 0;
  state_.for_each_stream([&](const StreamWriter& stream) { bytes += stream.bytes.size(); });
  return bytes;
}

std::vector<std::string> ChunkEncoder::finish() {
  StreamWriter sizes;
  std::vector<std::string> parts(1);
  state_.for_each_stream([&](StreamWriter& stream) {
    sizes.natural(stream.bytes.size());
    parts.push_back(std::move(stream.bytes));
  });
  parts[0] = std::move(sizes.bytes);
  return parts;
}

}  // namespace fogline
