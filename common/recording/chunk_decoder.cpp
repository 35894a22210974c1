#include <algorithm>

#include "common/recording/chunk_codec.hpp"

namespace fogline {
namespace {

std::size_t take_size(StreamReader& in, std::size_t most) {
  const std::uint64_t size = in.natural();
  if (size > most) in.refuse();
  return in.ok() ? size : 0;
}

void take_changes(StreamReader& in, std::size_t size, auto take) {
  for (std::size_t end = 0, step = 0; (step = take_size(in, size - end)) != 0;) take((end += step) - 1);
}

template <typename Card>
std::shared_ptr<const Card> take_card(auto layout) {
  auto card = std::make_shared<Card>();
  layout(*card);
  return card;
}

}  // namespace

ChunkDecoder::ChunkDecoder(const RecordingHeading& heading, std::span<const Kind> known_kinds,
                           std::string bytes)
    : bytes_(std::move(bytes)), kinds_(known_kinds.begin(), known_kinds.end()), state_(heading) {
  StreamReader in(bytes_);
  std::vector<std::uint64_t> sizes;
  state_.for_each_stream([&](const StreamReader&) { sizes.push_back(in.natural()); });
  auto size = sizes.begin();
  state_.for_each_stream([&](StreamReader& stream) { stream = StreamReader(in.take(*size++)); });
  if (!in.finished()) state_.facts.refuse();
}

bool ChunkDecoder::next(Tick tick) {
  StreamReader& facts = state_.facts;
  moment.tick = tick;
  bool is_new = false;
  facts.flag(is_new);
  if (is_new) moment.match = take_card<MatchCard>([&](MatchCard& card) { layout::match_card(facts, card); });
  facts.count(moment.notices, max_recorded_notices);
  for (Notice& notice : moment.notices) layout::notice(facts, notice);
  take_weathers();
  take_pilots();
  take_entities();
  bool ok = moment.match && !moment.weathers.empty();
  state_.for_each_stream([&](const StreamReader& stream) { ok &= stream.ok(); });
  return ok;
}

void ChunkDecoder::take_weathers() {
  std::vector<RecordedWeather>& weathers = moment.weathers;
  weathers.resize(take_size(state_.facts, 1 + max_recorded_pilots));
  state_.weather_rows.resize(weathers.size());
  for (std::size_t i = 0; i < weathers.size(); ++i) {
    RecordedWeather& weather = weathers[i];
    auto& rows = state_.weather_rows[i];
    bool shares = false;
    state_.weathers.take(rows.row, {}, [&](auto& io) { layout::weather(io, weather, shares); });
    const Fog& fog = weather.fog;
    if ((shares && i == 0) || (fog.type == FogType::linear && fog.start_m >= fog.end_m))
      state_.facts.refuse();
    if (shares && i > 0) {
      weather.fog.banks = weathers[i - 1].fog.banks;
      weather.clouds = weathers[i - 1].clouds;
    }
    rows.banks.resize(shares ? 0 : fog.banks.size());
    rows.clouds.resize(shares ? 0 : weather.clouds.size());
    for (std::size_t k = 0; k < rows.banks.size(); ++k)
      state_.banks.take(rows.banks[k], {}, [&](auto& io) { layout::bank(io, weather.fog.banks[k]); });
    for (std::size_t k = 0; k < rows.clouds.size(); ++k)
      state_.banks.take(rows.clouds[k], {}, [&](auto& io) { layout::cloud(io, weather.clouds[k]); });
  }
}

void ChunkDecoder::take_pilots() {
  StreamReader& facts = state_.facts;
  std::vector<RecordedPilot>& pilots = moment.pilots;
  pilots.resize(take_size(facts, max_recorded_pilots));
  state_.pilot_rows.resize(pilots.size());
  take_changes(facts, pilots.size(), [&](std::size_t i) {
    pilots[i].card = take_size(facts, 1) == 0
                         ? nullptr
                         : take_card<PilotCard>([&](PilotCard& card) { layout::pilot_card(facts, card); });
  });
  take_changes(facts, take_size(facts, pilots.size()), [&](std::size_t i) {
    facts.count(pilots[i].blips, max_recorded_blips);
    for (std::uint32_t& slot : pilots[i].blips) facts.whole(slot, 0, max_recorded_entities - 1);
  });
  for (std::size_t i = 0; i < pilots.size(); ++i) {
    if (!pilots[i].card) {
      state_.pilots.skip();
      continue;
    }
    state_.pilots.take(state_.pilot_rows[i], state_.pilot_rule,
                       [&](auto& io) { layout::pilot(io, pilots[i]); });
    if (pilots[i].weather >= std::ssize(moment.weathers)) facts.refuse();
  }
}

void ChunkDecoder::take_birth(std::size_t slot) {
  StreamReader& facts = state_.facts;
  RecordedEntity& entity = moment.entities[slot] = {};
  const std::size_t kind = take_size(facts, kinds_.size());
  if (kind == 0) return;
  entity.look.kind = kinds_[kind - 1];
  entity.serial = state_.last_serial += static_cast<std::uint32_t>(facts.integer());
  const auto age = static_cast<std::uint32_t>(take_size(facts, UINT32_MAX));
  if (traits(entity.look.kind).dated()) entity.look.born = static_cast<std::uint32_t>(moment.tick) - age;
  layout::birth(facts, entity);
  state_.start_entity(slot, entity.owner);
}

void ChunkDecoder::take_entities() {
  std::vector<RecordedEntity>& entities = moment.entities;
  entities.resize(take_size(state_.facts, max_recorded_entities));
  state_.entity_rows.resize(entities.size());
  take_changes(state_.facts, entities.size(), [&](std::size_t slot) { take_birth(slot); });
  for (std::size_t slot = 0; slot < entities.size(); ++slot) {
    RecordedEntity& entity = entities[slot];
    if (entity.serial != 0 && !entity.rides) {
      state_.entities.take(state_.entity_rows[slot], state_.entity_rule,
                           [&](auto& io) { layout::entity(io, entity); });
      continue;
    }
    state_.entities.skip();
    if (entity.serial == 0) continue;
    const RecordedPilot* carrier = moment.pilot(entity.owner);
    if (carrier == nullptr) {
      state_.facts.refuse();
      return;
    }
    entity.motion = Motion::of(carrier->craft);
    if (!traits(entity.look.kind).flown) entity.motion.angles = {};
  }
}

}  // namespace fogline
