#include "server/recorder/tick_copy.hpp"

#include <algorithm>

namespace fogline {

void TickCopy::apply_to(Moment& moment) {
  moment.tick = tick;
  moment.land = std::move(land);
  moment.match = std::move(match);
  moment.pilots = std::move(pilots);
  moment.notices = std::move(notices);
  moment.weathers.clear();
  for (const auto& conditions : weathers) moment.weathers.push_back(RecordedWeather::of(*conditions));
  moment.entities.resize(motions.size());
  for (Change& change : changes) moment.entities[change.slot] = std::move(change.entity);
  for (std::size_t slot = 0; slot < motions.size(); ++slot) {
    moment.entities[slot].motion = motions[slot];
    moment.entities[slot].density = 0;
  }
  for (const auto& [slot, density] : densities) moment.entities[slot].density = density;
}

std::size_t TickCopy::bytes() const {
  constexpr std::size_t weather_bytes = 2000;  // while it fades, each tick's is kept alive by this alone
  return sizeof *this + weathers.size() * weather_bytes + pilots.size() * sizeof(RecordedPilot) +
         changes.size() * sizeof(Change) + motions.size() * sizeof(Motion);
}

TickCopy TickCopier::copy() {
  TickCopy copy{.tick = server_.world.tick()};
  copy_setting(copy);
  copy_pilots(copy);
  copy_entities(copy);
  return copy;
}

void TickCopier::copy_setting(TickCopy& copy) {
  const auto& common = server_.weather.published();
  const auto& terrain = server_.world.shared_terrain();
  if (!land_ || land_->terrain != terrain) {
    const Map map = parse_map(common->strings[cs_terrain], "the map").value_or(Map{});
    land_ = std::make_shared<Land>(Land{common->strings[cs_map], map, terrain});
  }
  const Scoreboard& heading = server_.game.scores().heading;
  const bool hills_hide = server_.settings.terrain_culling != 0;
  if (!match_ || match_->heading != heading || match_->hills_hide != hills_hide)
    match_ = std::make_shared<MatchCard>(MatchCard{heading, hills_hide});
  copy.land = land_;
  copy.match = match_;
  copy.weathers.push_back(common);
}

const std::shared_ptr<const PilotCard>& TickCopier::card_of(const Pilot& pilot) {
  Guidance& guidance = server_.game.guidance();
  KeptCard& kept = cards_[pilot.id];
  const ScoreRow row = server_.game.scores().row_of(pilot, 0);
  const PilotStatus& status = guidance.status(pilot.id);
  const std::uint64_t revision = guidance.revision(pilot.id);
  if (!kept.card || kept.card->row != row || kept.card->status != status ||
      kept.objectives_revision != revision)
    kept = {std::make_shared<PilotCard>(PilotCard{row, status, guidance.objectives(pilot.id)}), revision};
  return kept.card;
}

void TickCopier::copy_pilots(TickCopy& copy) {
  const std::vector<Pilot*>& pilots = server_.world.pilots();
  copy.pilots.resize(pilots.empty() ? 0 : pilots.back()->id + 1);
  cards_.resize(copy.pilots.size());
  for (const Pilot* pilot : pilots) {
    const auto& published = server_.weather.published(pilot->id);
    const auto weather =
        std::ranges::find(copy.weathers, published.get(), [](const auto& kept) { return kept.get(); }) -
        copy.weathers.begin();
    if (weather == std::ssize(copy.weathers)) copy.weathers.push_back(published);
    const Client* client = pilot->out ? server_.connections.client_of(pilot->id) : nullptr;
    const Pilot* followed = client != nullptr ? client->player->followed : nullptr;
    copy.pilots[pilot->id] = {card_of(*pilot),
                              pilot->craft,
                              pilot->health,
                              pilot->hits,
                              pilot->locked,
                              static_cast<int>(weather),
                              followed != nullptr ? followed->id : nobody,
                              pilot->blips};
  }
}

void TickCopier::copy_entities(TickCopy& copy) {
  const Entities& entities = server_.world.entities();
  const std::span bodies = entities.bodies();
  copy.motions.assign(entities.motions().begin(), entities.motions().end());
  serials_.resize(bodies.size());
  for (EntityId slot = 0; slot < bodies.size(); ++slot) {
    const Body& body = bodies[slot];
    if (body.density != 0) copy.densities.emplace_back(slot, body.density);
    if (body.serial == serials_[slot]) continue;
    serials_[slot] = body.serial;
    RecordedEntity& entity = copy.changes.emplace_back(TickCopy::Change{slot, {}}).entity;
    if (body.serial == 0) continue;
    const bool owned = body.owner != Body::nobody;
    const int owner = owned ? static_cast<int>(body.owner) : nobody;
    entity = {body.serial, entities.looks()[slot], owner, owned && entities.looks()[slot].kind != Kind::shot};
  }
}

}  // namespace fogline
