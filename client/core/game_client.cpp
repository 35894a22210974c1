#include "client/core/game_client.hpp"

#include <algorithm>
#include <cmath>

#include "client/core/carriers.hpp"
#include "client/core/tint.hpp"
#include "common/world/spawn_points.hpp"

namespace fogline {
namespace {

constexpr int repeated_controls = 4;
constexpr int longest_prediction_s = 4;
constexpr float most_turn_left_deg = 30;  // so that the craft stops turning soon after the mouse does

}  // namespace

GameClient::GameClient(Identity identity, Send send, std::shared_ptr<TerrainSource> terrains)
    : session_(std::move(identity), std::move(send)), terrains_(std::move(terrains)) {}

Replica::News GameClient::receive(Channel channel, Bytes bytes) {
  const Replica::News news = session_.receive(channel, bytes);
  if (!news.fresh) return news;
  const Replica& replica = session_.replica();
  if (!flight_) flight_.emplace(session_.welcome().tick_rate);
  flight_->clock.heard(replica.tick(), news.own ? replica.own()->echo : std::nullopt);
  if (news.own) {
    correction_ = replica.tick();
    flight_->followed.add(replica.tick(), *replica.own());
  }
  if (const auto added = flight_->timeline.add(replica, news); !added)
    session_.end("the server sent " + added.error());
  return news;
}

void GameClient::update(double now_s, const Stick& stick) {
  session_.watch(now_s);
  now_s -= session_.paused_s();
  if (!flight_ || session_.ended()) return;
  if (const auto followed = follow_map(); !followed) {
    session_.end(followed.error());
    return;
  }
  TickClock& clock = flight_->clock;
  clock.advance(now_s);
  trigger_pulled_ |= stick.fire;
  const bool flying = session_.joined() && scene_.terrain;
  const int new_ticks = flying ? predict(stick) : 0;
  if (flying) compose(now_s);

  // Acknowledgements must flow even while there is nothing to fly, or the server would give up.
  const Tick newest = session_.replica().tick();
  if (new_ticks == 0 && newest - acknowledged_ < (flying ? 3 : 1)) return;
  acknowledged_ = newest;
  const long lag = std::lround(clock.input_time() - 1 - clock.draw_time());
  Input input{.stamp = clock.stamp(),
              .view_lag = static_cast<std::uint8_t>(std::clamp<long>(lag, 0, Input::max_view_lag))};
  flight_->predictor.fill(input, new_ticks + repeated_controls);
  session_.send(input);
}

// One map is generated at a time, however fast the server changes its mind.
Result<> GameClient::follow_map() {
  const Configstrings& strings = session_.replica().configstrings();
  if (!next_terrain_ && strings[cs_terrain] != terrain_text_) {
    const auto map = parse_map(strings[cs_terrain], configstring_names[cs_terrain]);
    if (!map) return fail("the server sent a bad map: {}", map.error());
    terrain_text_ = strings[cs_terrain];
    next_terrain_ = {*map, strings[cs_checksum], terrains_->request(*map)};
  }
  if (!next_terrain_ || !is_ready(next_terrain_->terrain)) return {};
  const NextTerrain next = *std::exchange(next_terrain_, std::nullopt);
  if (checksum_text(*next.terrain.get()) != next.checksum) {
    return fail("this game builds other terrain than the server does; update the older one");
  }
  scene_.map = next.map;
  scene_.terrain = next.terrain.get();
  home_ = find_home(*scene_.terrain);
  return {};
}

void GameClient::turn_by(glm::vec2 yaw_and_pitch_deg) {
  turn_left_deg_ = glm::clamp(turn_left_deg_ + yaw_and_pitch_deg, -most_turn_left_deg, most_turn_left_deg);
}

Controls GameClient::next_controls(const Stick& stick) {
  const float most_deg = max_turn_dps / static_cast<float>(session_.welcome().tick_rate);
  const glm::vec2 share = glm::clamp(turn_left_deg_ / most_deg, -1.0f, 1.0f);
  turn_left_deg_ -= share * most_deg;
  return {control_axis(stick.forward),
          control_axis(stick.right),
          control_axis(stick.up),
          control_axis(stick.yaw + share.x),
          control_axis(stick.pitch + share.y),
          std::exchange(trigger_pulled_, stick.fire),
          stick.boost,
          pressed_.presses};
}

int GameClient::predict(const Stick& stick) {
  Predictor& predictor = flight_->predictor;
  const int tick_rate = session_.welcome().tick_rate;
  feedback_ = {};
  if (correction_) {
    OwnState told = *session_.replica().own();
    if (told.followed) told.health = 0;  // so that this client's controls do not fly it
    const OwnState& before = predictor.status();
    if (!before.followed) feedback_ = {.hit = told.hits != before.hits, .hurt = told.health < before.health};
    if (feedback_.hurt) feedback_.hurt_from = told.struck_from_deg();
    predictor.correct(*std::exchange(correction_, std::nullopt), told, *scene_.terrain, own_time_);
  }
  const Tick until = static_cast<Tick>(flight_->clock.input_time());
  int count = 0;
  for (; predictor.tick() < until && predictor.lead() < longest_prediction_s * tick_rate; ++count) {
    const Craft before = predictor.craft();
    const Controls controls = next_controls(stick);
    const ToolSet pressed =
        Controls{.presses = controls.presses}.tools_wanted(std::exchange(flown_presses_, controls.presses));
    const ToolSet used = predictor.step(controls, *scene_.terrain);
    feedback_.refused = feedback_.refused.with(pressed.without(used));
    show_use(before.boosting ? used.without(ToolSet::of({Tool::boost})) : used, before);
  }
  return count;
}

void GameClient::show_use(ToolSet used, const Craft& before) {
  const Tick tick = flight_->predictor.tick();
  const double time_s = static_cast<double>(tick - 1) / session_.welcome().tick_rate;
  feedback_.used = feedback_.used.with(used);
  if (used.has(Tool::gun)) {
    flight_->tracers.fire(before, time_s);
    flight_->flash_until_s = scene_.time_s + flash_life_s;
  }
  if (used.has(Tool::flare)) flight_->launches.add(Tool::flare, before, time_s);
  if (used.has(Tool::missile)) flight_->launches.add(Tool::missile, flight_->predictor.craft(), time_s);
}

// A follower is sent what the pilot is, which leaves out the pilot's own shots.
void GameClient::ride_along(Feedback feedback) {
  feedback_ = feedback;
  flight_->followed.draw(draw_time(), scene_.own);
  if (!feedback.used.has(Tool::gun)) return;
  flight_->tracers.fire(craft(), draw_time() / session_.welcome().tick_rate);
  flight_->flash_until_s = scene_.time_s + flash_life_s;
}

// The server sends a pilot nothing that their own craft carries.
void GameClient::add_carried() {
  if (!scene_.alive) return;
  const OwnState& own = status();
  std::uint32_t key = scene_.own.key;
  const auto carry = [&](Look look, bool wanted) {
    key -= OwnState::counts;
    if (wanted)
      scene_.entities.push_back({.key = key,
                                 .look = std::move(look),
                                 .position = scene_.own.position,
                                 .velocity = scene_.own.velocity,
                                 .own = true});
  };
  carry({Kind::light, light_radius_m, lamp_color}, own.lamp);
  carry(Look::of(Kind::shield), own.shielded);
  carry(Look::of(Kind::flash), scene_.time_s < flight_->flash_until_s);
  carry(Look::of(Kind::exhaust), boosting());
  carry(Look::of(Kind::fumes), own.health <= fumes_health);
}

void GameClient::compose(double now_s) {
  const Feedback followed = flight_->followed.advance(draw_time());
  const OwnState& own = status();
  const Welcome& welcome = session_.welcome();
  // A tick behind the controls, so that there are always two predicted states to draw between.
  own_time_ = flight_->clock.input_time() - 1;
  flight_->predictor.draw(own_time_, std::max(now_s - std::exchange(scene_.time_s, now_s), 0.0), scene_.own);
  if (is_following()) ride_along(followed);
  scene_.own.look = {.color = craft_color(own.team, own.livery),
                     .team = own.team,
                     .name = is_following() ? session_.pilot_status().following : welcome.name,
                     .livery = own.livery};
  scene_.own.key = first_own_key - 1 - own.placements;
  scene_.own.own = true;
  scene_.alive = own.health > 0;

  flight_->timeline.sample(draw_time(), scene_);
  pin_glows_to_carriers(scene_);
  flight_->tracers.add_to(scene_, (is_following() ? draw_time() : own_time_) / welcome.tick_rate);
  flight_->launches.add_to(scene_, own_time_ / welcome.tick_rate, draw_time() / welcome.tick_rate);
  add_carried();
  scene_.fog_color = tinted_fog_color(vec3(fog().color), scene_);
}

}  // namespace fogline
