#include "tests/support/referee.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr double history_s = 3;
constexpr double departure_limit_s = 1;
// What appears out of nothing, or is revealed by a spawn or a teleport, is a moment late and then fades in.
constexpr double appearing_s = 0.2;
constexpr double fading_in_s = 0.6;

bool same_fog(const FogField& a, const FogField& b) {
  const auto same_bank = [](const FogBank& one, const FogBank& other) {
    return one.centre == other.centre && one.radius_m == other.radius_m && one.density == other.density;
  };
  return a.range_m == b.range_m && a.layer.top_m == b.layer.top_m && a.layer.density == b.layer.density &&
         std::ranges::equal(a.banks, b.banks, same_bank);
}

}  // namespace

Referee::Referee(Match& match, std::string name, LinkQuality link)
    : seat(match.connect({std::move(name)}, link)), match_(match) {
  seat.referee = {std::bind_front(&Referee::after_tick, this),
                  std::bind_front(&Referee::after_snapshot, this),
                  std::bind_front(&Referee::after_frame, this)};
  match.wait_for_scene(seat);
  placed_at_ = match.server.world.tick();  // what is in the first frame fades in, as after a spawn
}

Tick Referee::ticks(double seconds) const {
  return std::lround(seconds * match_.server.settings.tick_rate);
}

void Referee::fault(const std::string& what) {
  if (verdict_.empty()) verdict_ = fmt::format("at tick {}: {}", match_.server.world.tick(), what);
}

const SceneEntity* Referee::drawn(const Pilot& pilot) const {
  const auto found = pilot.alive()
                         ? drawn_.find(match_.server.world.entities().bodies()[*pilot.entity].serial)
                         : drawn_.end();
  return found != drawn_.end() ? found->second : nullptr;
}

void Referee::after_tick() {
  const auto& clients = match_.server.connections.players();
  const auto client = std::ranges::find(clients, seat.peer, &Client::peer);
  if (client == clients.end()) return;
  const Player& player = *(*client)->player;
  const World& world = match_.server.world;
  if (const std::string leak = leak_in_view(match_, seat); !leak.empty()) fault(leak);
  check_rate();
  withheld += static_cast<int>(world.entities().size() - player.view.size()) - 1;
  departures += static_cast<int>(player.view.departed().size());
  if (std::exchange(placements_, player.pilot.placements) != player.pilot.placements)
    placed_at_ = world.tick();

  Truth& truth = history_.emplace_back(
      Truth{.tick = world.tick(), .weather = match_.server.weather.published(player.pilot.id)});
  for (const Viewshed::Sighting& sighting : player.view.sightings()) {
    const Serial serial = sighting.in_view() ? match_.server.gate().serial_of(sighting) : 0;
    const std::size_t id = truth.view.size();
    const Serial before =
        history_.size() > 1 && id < history_.rbegin()[1].view.size() ? history_.rbegin()[1].view[id] : 0;
    if (serial != 0 && before != 0 && serial != before)
      fault("an id has passed to another entity without departing");
    truth.view.push_back(serial);
    if (serial != 0) lives_.try_emplace(serial, world.tick()).first->second.last_in_view = world.tick();
  }
  if (within_budget) {
    truth.bodies.assign(world.entities().bodies().begin(), world.entities().bodies().end());
    for (const Look& look : world.entities().looks()) truth.kinds.push_back(look.kind);
    for (const Body& body : truth.bodies) lives_.try_emplace(body.serial, world.tick());
  }
  if (std::ssize(history_) > ticks(history_s)) history_.pop_front();
}

// Over any one second. The slack is what may be saved up at its start, and owed at its end for configstrings.
void Referee::check_rate() {
  rate_used_.push_back(seat.rate_used);
  if (std::ssize(rate_used_) <= ticks(1)) return;
  const std::size_t used = rate_used_.back() - rate_used_.front();
  const std::size_t rate = match_.server.settings.max_rate;
  if (used > rate + rate / 20 + 1000)
    fault(fmt::format("{} bytes in a second pass max_rate, {}", used, rate));
  rate_used_.pop_front();
}

void Referee::after_snapshot(const Replica::News& news) {
  if (news.config_known && !first_fog_) first_fog_ = seat.session().replica().tick();
  const auto truth = std::ranges::find(history_, seat.session().replica().tick(), &Truth::tick);
  for (const Replica::Change& change : news.changes) {
    if (change.type == Replica::Change::Type::departed) continue;
    const Serial serial =
        truth != history_.end() && change.id < truth->view.size() ? truth->view[change.id] : 0;
    if (serial == 0) fault("the client is told of something that is not in its view");
    if (change.type == Replica::Change::Type::arrived) serials_.push_back(serial);
  }
}

void Referee::after_frame() {
  const double time = seat.client->draw_time();
  drawn_.clear();
  for (const SceneEntity& entity : seat.scene().entities) {
    const Serial serial = entity.own ? 0 : serials_.at(entity.key);
    if (serial == 0) continue;
    drawn_[serial] = &entity;
    if (time - static_cast<double>(lives_.at(serial).last_in_view) >
        static_cast<double>(ticks(departure_limit_s)))
      fault(
          fmt::format("a {} is still drawn a second after it left the view", traits(entity.look.kind).name));
  }

  // A lost snapshot leaves the fog of the one before it on the screen, and at most three are lost.
  const Tick stale_ticks = ticks(4.0 / min_tick_rate);
  const auto now = std::ranges::find(history_, static_cast<Tick>(time), &Truth::tick);
  if (!within_budget || now == history_.end() || now + 1 == history_.end() ||
      now - history_.begin() < 2 * stale_ticks)
    return;
  const auto is_drawn = [&](const Truth& truth) { return same_fog(seat.scene().fog, truth.weather->field); };
  // A client that has just joined draws from before its first snapshot, with that snapshot's fog.
  if (now->tick < first_fog_.value_or(now->tick)) return;
  if (std::none_of(now - stale_ticks, now + 1, is_drawn))
    fault(fmt::format("the fog drawn, with a range of {} m, is not that of the tick drawn",
                      seat.scene().fog.range_m));
  check_arrivals(*now, *(now + 1), time);
}

void Referee::check_arrivals(const Truth& now, const Truth& next, double time) {
  // The own craft is drawn ahead, so after a spawn or a teleport it is somewhere that this tick's view was
  // not.
  if (now.tick < placed_at_ + ticks(fading_in_s)) return;
  const vec3 eye = seat.scene().own.position;
  const auto own = static_cast<std::uint32_t>(match_.pilot(seat).id);
  for (std::size_t i = 0; i < std::min(now.bodies.size(), next.bodies.size()); ++i) {
    Body body = now.bodies[i];
    if (body.serial == 0 || body.serial != next.bodies[i].serial || body.owner == own || body.addressed)
      continue;
    body.position =
        mix(body.position, next.bodies[i].position, static_cast<float>(time - static_cast<double>(now.tick)));
    if (brightest_factor(body, eye, seat.scene().fog, seat.scene().terrain.get()) == 0) continue;
    // What the tick's own fog hides is rightly withheld while an older fog is on the screen, and then fades
    // in.
    if (brightest_factor(body, eye, now.weather->field) == 0) {
      lives_.at(body.serial).may_fade_until = now.tick + ticks(fading_in_s);
    } else {
      check_body(body, now.kinds[i], time);
    }
  }
}

void Referee::check_body(const Body& body, Kind kind, double time) {
  ++sightings;
  const Life& life = lives_.at(body.serial);
  const auto tick = static_cast<Tick>(time);
  if (tick < life.born + ticks(appearing_s)) return;
  const auto complain = [&](const std::string& what) {
    fault(fmt::format("a {} {} m away should show with a range of {} m, and {}", traits(kind).name,
                      glm::distance(body.position, seat.scene().own.position), seat.scene().fog.range_m,
                      what));
  };
  const auto found = drawn_.find(body.serial);
  if (found == drawn_.end()) {
    complain("is not drawn");
    return;
  }

  const SceneEntity& entity = *found->second;
  const bool may_fade = tick < std::max(life.born + ticks(fading_in_s), life.may_fade_until);
  if (entity.opacity < 1 && !may_fade) complain(fmt::format("has an opacity of {}", entity.opacity));
  // What can turn is extrapolated, off course if a correction and its resends are all lost.
  const bool turns = traits(kind).top_speed_mps > 0 && kind != Kind::shot;
  const float off_m = glm::distance(entity.position, body.position);
  if (off_m > (turns ? 80 : 1)) complain(fmt::format("is drawn {} m off", off_m));
}

}  // namespace fogline
