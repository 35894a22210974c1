// Capture: each team steals the other's flag and brings it home. The flag glows, and so gives its carrier
// away.
//
// That a flag has been taken, dropped or returned is public, as a kill is. Where it is never is: its waypoint
// is tied to it, and bots too must see it to go after it.
#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "server/games/combat.hpp"

namespace fogline::games {
namespace {

constexpr float opening_grace_s = 5;
constexpr float nearest_base_m = 750;  // from home
constexpr float base_clearance_m = 60;
constexpr float reach_m = 50;  // of a flag or a base
constexpr float retake_after_s = 2;
constexpr int capture_points = 5;
constexpr int pilots_per_defender = 3;

constexpr std::array<FoglineSetting, 2> settings{
    {{"flag_return", "Seconds until a dropped flag goes back to its base.", 20, 1, 600}, {}}};

int other(int team) {
  return 3 - team;
}

class Capture : public Combat {
 public:
  explicit Capture(Api api) : Combat(api, {.respawn_after_s = 5}) {}

  const char* drop_command(int pilot) {
    if (!carries(pilot)) return "error: you have no flag";
    drop(pilot);
    return nullptr;
  }

 private:
  struct Flag {
    vec3 base{};
    int entity = 0;
    std::optional<int> carrier{};
    std::optional<float> dropped_s{};  // how long it has lain
    int dropped_by = FOGLINE_NOBODY;

    bool is_home() const { return !carrier && !dropped_s; }
  };

  void begin() override {
    captures_ = {};
    place_bases();
    share_out_teams();
    for (const auto& [pilot, seat] : seats()) enter(pilot, seat.team);
  }

  // Opposite each other across home, on the line that has the least high ground.
  void place_bases() {
    out_m_ = std::max(nearest_base_m, fighting_radius_m(seats().size()) * 0.8f);
    const vec3 centre = fight_centre(api());
    const auto along = [&](float bearing_deg, float share) {
      vec3 point = centre + heading(bearing_deg) * out_m_ * share;
      point.y = std::max(centre.y, api().surface(point) + base_clearance_m);
      return point;
    };
    float least = INFINITY;
    for (int step = 0; step < 12; ++step) {
      const float bearing_deg = static_cast<float>(step) * 15;
      float badness = 4 * std::abs(along(bearing_deg, 1).y - along(bearing_deg, -1).y);
      for (int quarter = -5; quarter <= 5; ++quarter)
        badness += along(bearing_deg, static_cast<float>(quarter) / 4).y;
      if (badness < least) bearing_deg_ = bearing_deg;
      least = std::min(least, badness);
    }
    for (const int team : {1, 2}) {
      Flag& flag = flags_.at(team);
      flag.base = glm::round(along(bearing_deg_, team == 1 ? 1 : -1));
      const FoglineEntity entity{FOGLINE_FLAG, c_vec(flag.base), team_colors.at(team), 0, team};
      if (flag.entity == 0) flag.entity = api().call(&FoglineImports::create_entity, &entity);
      const std::string label = fmt::format("{} base", team_names.at(team));
      api().set_waypoint(team, FoglineWaypoint{label.c_str(), entity.color, entity.position});
      api().set_zone(team, FoglineZone{"", entity.color, entity.position, reach_m, true});
      send_home(team);
    }
  }

  void admit(int pilot) override { enter(pilot, team_for(pilot)); }

  void enter(int pilot, int team) {
    set_team(pilot, team);
    reset_score(pilot);
    spawn(pilot, respawn_area(team), opening_grace_s);
    api().announce(
        FOGLINE_BANNER,
        fmt::format("You fly for {}: steal the {} flag", team_names.at(team), team_names.at(other(team))),
        pilot);
  }

  // Behind the team's base, and facing the field.
  SpawnArea respawn_area(int team) const override {
    const float crowd_m = 20 * std::sqrt(static_cast<float>(count(team)));
    return {flags_.at(team).base, 200, 300 + crowd_m, bearing_deg_ + (team == 1 ? 0.0f : 180.0f), 60};
  }

  float bounds_m() const override {
    return std::max(Combat::bounds_m(), std::ceil(out_m_ * 1.5f / 200) * 200 + 400);
  }

  bool carries(int pilot) const override { return flags_[1].carrier == pilot || flags_[2].carrier == pilot; }

  void report(int pilot, const char* deed, const char* verb, int flag) const {
    api().announce(FOGLINE_KILL_FEED,
                   fmt::format("{} {} the {} flag", api().pilot(pilot).name, verb, team_names.at(flag)));
    api().call(&FoglineImports::report_deed, pilot, deed);
  }

  void send_home(int team) {
    Flag& flag = flags_.at(team);
    flag = {flag.base, flag.entity};
    api().call(&FoglineImports::move_entity, flag.entity, c_vec(flag.base));
    api().set_waypoint(2 + team, std::nullopt);
  }

  void take(int pilot, int team) {
    Flag& flag = flags_.at(team);
    flag.carrier = pilot;
    flag.dropped_s.reset();
    api().call(&FoglineImports::attach_entity, flag.entity, pilot);
    api().call(&FoglineImports::set_shield, pilot, 0.0f);
    const std::string label = fmt::format("{} flag", team_names.at(team));
    api().set_waypoint(2 + team,
                       FoglineWaypoint{label.c_str(), team_colors.at(team), {}, FOGLINE_ON_TAG, team});
    report(pilot, "take", "took", team);
  }

  void drop(int pilot) {
    for (const int team : {1, 2}) {
      Flag& flag = flags_.at(team);
      if (flag.carrier != pilot) continue;
      flag = {flag.base, flag.entity, std::nullopt, 0, pilot};
      api().call(&FoglineImports::attach_entity, flag.entity, FOGLINE_NOBODY);
      report(pilot, "drop", "dropped", team);
    }
  }

  void flew(int id, const FoglinePilot& pilot) override {
    const int team = seats().at(id).team;
    const Flag& ours = flags_.at(team);
    const Flag& theirs = flags_.at(other(team));
    const auto touches = [&](const Flag& flag) {
      return distance(vec(pilot.position), vec(api().call(&FoglineImports::entity_position, flag.entity))) <
             reach_m;
    };
    const bool just_dropped_it = theirs.dropped_by == id && theirs.dropped_s < retake_after_s;
    if (ours.dropped_s && touches(ours) && !api().is_waiting(id)) {
      send_home(team);
      api().add_score(id, 1);
      report(id, "return", "returned", team);
    }
    if (!theirs.carrier && !just_dropped_it && touches(theirs) && !api().is_waiting(id))
      take(id, other(team));
    if (theirs.carrier == id && distance(vec(pilot.position), ours.base) < reach_m) {
      send_home(other(team));
      ++captures_.at(team);
      api().add_score(id, capture_points);
      report(id, "capture", "captured", other(team));
      api().announce(FOGLINE_BANNER, fmt::format("{} scores", team_names.at(team)));
    }
  }

  void destroyed(int victim, std::optional<int> killer) override {
    if (killer) api().add_score(*killer, carries(victim) ? 2 : 1);
    drop(victim);
  }

  void leaving(int pilot) override { drop(pilot); }

  void strayed(int pilot) override {
    Combat::strayed(pilot);
    if (!carries(pilot)) return;
    drop(pilot);
    send_home(other(seats().at(pilot).team));
  }

  Advice advise(int id, const FoglinePilot& /*pilot*/) override {
    const int team = seats().at(id).team;
    if (carries(id))
      return {"You have the flag, and it glows: bring it to your base",
              {FOGLINE_GO, c_vec(flags_.at(team).base)}};
    // Teams are filled in turn, so every other number is a friend's.
    return {"", order_for(team, id / 2 % pilots_per_defender == 1)};
  }

  FoglineOrder order_for(int team, bool defends) const {
    const Flag& ours = flags_.at(team);
    const Flag& theirs = flags_.at(other(team));
    const auto between = [&](float share) { return c_vec(glm::mix(ours.base, theirs.base, share)); };
    if (!defends && theirs.is_home()) return {FOGLINE_GO, between(1)};
    if (!defends && theirs.dropped_s) return {FOGLINE_GUARD, between(0.65f), out_m_ / 2, other(team)};
    // A thief must come to their own base in the end.
    if (!ours.is_home()) return {FOGLINE_GUARD, between(ours.carrier ? 0.8f : 0.35f), out_m_ / 2, team};
    if (!defends) return {FOGLINE_GUARD, between(0.7f), out_m_ / 2, other(team)};
    return {FOGLINE_GUARD, between(0.08f), 250};
  }

  void judge(float dt) override {
    std::string news;
    for (const int team : {1, 2}) {
      Flag& flag = flags_.at(team);
      if (flag.dropped_s) *flag.dropped_s += dt;
      if (flag.dropped_s > api().setting(settings[0])) {
        send_home(team);
        api().announce(FOGLINE_KILL_FEED,
                       fmt::format("The {} flag is back at its base", team_names.at(team)));
      }
      if (!flag.is_home())
        news += fmt::format(". {} flag {}", team_names.at(team), flag.carrier ? "taken" : "dropped");
    }
    const int limit = api().rules().score_limit;
    api().set_headline((limit > 0 ? fmt::format("First to {}", limit) : "Capture") + news);
    judge_teams(captures_);
  }

  std::array<Flag, 3> flags_{};  // by team, which is also each flag's tag
  std::array<int, 3> captures_{};
  float out_m_ = nearest_base_m;
  float bearing_deg_ = 0;  // of Red's base
};

constexpr std::array<FoglineCommand, 2> commands{
    {{"drop", "", "Let go of the flag, for a friend to carry.", false,
      [](void* mode, int pilot, const char*) { return static_cast<Capture*>(mode)->drop_command(pilot); }},
     {}}};

constexpr FoglineExports exports = exports_of<Capture>(
    {.teams = true, .score_limit = 3, .time_limit_minutes = 10}, settings.data(), commands.data());

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
