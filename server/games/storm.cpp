// Storm: one life each, inside a wall of fog that closes in stages. The last pilot flying wins.
#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <set>
#include <vector>

#include "server/games/combat.hpp"

namespace fogline::games {
namespace {

constexpr float opening_grace_s = 5;
constexpr float wall_lead_m = 40;  // the fog starts from nothing, so it starts a little inside the circle
constexpr float hurried_s = 15;
constexpr float watchers_shield_s = 3600;   // longer than any round
constexpr float widest_unhurried_m = 1500;  // a wider storm takes longer, so that a craft can outrun it
constexpr FoglineColor storm_color{190, 120, 255};

constexpr std::array<FoglineSetting, 2> settings{
    {{"storm_damage", "Health lost each second in the storm.", 8, 1, 100}, {}}};

struct Stage {
  float seconds;
  float share;  // of the first radius, at its end
};

// It holds and closes by turns. Newcomers may enter until it first closes.
constexpr std::array<Stage, 6> stages{{{15, 1}, {25, 0.55f}, {12, 0.55f}, {20, 0.25f}, {12, 0.25f}, {25, 0}}};

class Storm : public Combat {
 public:
  explicit Storm(Api api) : Combat(api, {.respawn_after_s = std::nullopt}) {}

 private:
  struct Wall {
    std::size_t stage;
    float from_m;
    float to_m;
    float from_s;
    float until_s;
  };

  void begin() override {
    Dice dice(api());
    centre_ = fight_centre(api()) + heading(dice.between(0, 360)) * dice.between(0, 300);
    centre_.y = std::max(centre_.y, api().surface(centre_) + 80);
    wall_.reset();
    fallen_ = 0;
    unopposed_ = false;
    for (const int pilot : std::exchange(watchers_, {}))
      api().call(&FoglineImports::set_tools, pilot, FOGLINE_ALL_TOOLS);
    api().set_waypoint(0, FoglineWaypoint{"Eye of the storm", storm_color, c_vec(centre_)});
    api().set_zone(0, std::nullopt);
    api().call(&FoglineImports::set_wall, c_vec(centre_), 0.0f, 0.0f);
    api().call(&FoglineImports::set_clock, 0.0f);
    for (const auto& [pilot, seat] : seats()) admit(pilot);
  }

  // Nobody enters once a pilot has fallen, or leaving and coming back would be a second life.
  void admit(int pilot) override {
    set_team(pilot, 0);
    reset_score(pilot);
    const float furthest_m = games::bounds_m(seats().size()) * 0.7f;
    spawn(pilot, {centre_, furthest_m * 0.6f, furthest_m, static_cast<float>(pilot) * golden_angle_deg, 0},
          opening_grace_s);
    if (wall_ && (wall_->stage > 0 || fallen_ > 0)) {
      sit_out(pilot);
    } else {
      api().announce(FOGLINE_BANNER, "Storm: be the last one flying", pilot);
    }
  }

  // A newcomer keeps their craft and watches, with a shield and no tools.
  void sit_out(int pilot) {
    if (!api().is_waiting(pilot)) {
      api().change_standing(pilot, [](FoglineStanding& standing) { standing.health = 0; });
      api().call(&FoglineImports::put_out, pilot);
      return;
    }
    watchers_.insert(pilot);
    reset_score(pilot);
    api().call(&FoglineImports::set_shield, pilot, watchers_shield_s);
    api().call(&FoglineImports::set_tools, pilot, 0U);
  }

  void leaving(int pilot) override { watchers_.erase(pilot); }
  bool is_out(int pilot) const {
    return watchers_.contains(pilot) || api().pilot(pilot).standing.health == 0;
  }
  bool has_guns(int pilot) const override { return wall_ && !watchers_.contains(pilot); }
  float bounds_m() const override { return 0; }

  float radius_m(float ahead_s = 0) const {
    const float done = (round_s() + ahead_s - wall_->from_s) / (wall_->until_s - wall_->from_s);
    return glm::mix(wall_->from_m, wall_->to_m, std::min(done, 1.0f));
  }

  bool is_in_storm(const FoglinePilot& pilot) const {
    return wall_ && (level_distance(vec(pilot.position), centre_) >= radius_m() ||
                     is_too_high(api(), vec(pilot.position)));
  }

  void move_wall(std::size_t stage, float from_m, float seconds) {
    wall_ = {stage, from_m, first_radius_m_ * stages.at(stage).share, round_s(), round_s() + seconds};
    api().set_zone(0, FoglineZone{"Storm", storm_color, c_vec(centre_), from_m, false, wall_->to_m, seconds});
    api().call(&FoglineImports::set_wall, c_vec(centre_), std::max(wall_->to_m - wall_lead_m, 1.0f), seconds);
  }

  void start_stage(std::size_t stage) {
    move_wall(stage, wall_ ? wall_->to_m : first_radius_m_,
              stages.at(stage).seconds * std::max(first_radius_m_ / widest_unhurried_m, 1.0f));
    if (stage != 1) return;
    for (const int pilot : flying()) {
      if (api().is_waiting(pilot)) sit_out(pilot);
    }
    unopposed_ = fallen_ == 0 && flying().size() < 2;
  }

  Advice advise(int id, const FoglinePilot& pilot) override {
    if (!wall_) return {"", {FOGLINE_GUARD, c_vec(centre_), fighting_radius_m(seats().size())}};
    const float safe_m = radius_m(4) - 60;
    const bool is_late = level_distance(vec(pilot.position), centre_) > std::max(safe_m, 120.0f);
    // With one life, bots lie low where they are until the wall has herded them together.
    const bool lies_low = !is_late && wall_->stage < 3;
    const FoglineOrder order{
        is_late || lies_low ? FOGLINE_GUARD : FOGLINE_FIGHT,
        lies_low ? FoglineVec{pilot.position.x, centre_.y, pilot.position.z} : c_vec(centre_),
        lies_low ? 250 : std::max(safe_m * 0.7f, 40.0f)};
    const float left_s = std::ceil(std::max(wall_->until_s - round_s(), 1.0f));
    if (is_out(id)) return {"You are out until the next round", order};
    if (api().is_waiting(id))
      return {fmt::format("Fly within {:.0f} s, or sit this round out", left_s), order};
    if (is_in_storm(pilot)) return {"The storm is tearing at you: make for its eye", order};
    if (wall_->to_m < wall_->from_m) return {"The wall is closing", order};
    return {fmt::format("The wall closes in {:.0f} s", left_s), order};
  }

  // A point for each pilot outlasted.
  void destroyed(int victim, std::optional<int> /*killer*/) override {
    award(victim, fallen_++);
    if (wall_) api().call(&FoglineImports::put_out, victim);
  }

  void award(int pilot, int score) const {
    api().change_standing(pilot, [&](FoglineStanding& standing) { standing.score = score; });
  }

  std::vector<int> flying() const {
    std::vector<int> pilots;
    for (const auto& [id, seat] : seats()) {
      if (!is_out(id)) pilots.push_back(id);
    }
    return pilots;
  }

  // The storm waits for a rival, and for a person to take the controls unless there are only bots.
  void gather() {
    const auto is_person = [](const auto& entry) { return !entry.second.is_bot; };
    const auto is_ready = [&](const auto& entry) {
      return is_person(entry) && !api().is_waiting(entry.first);
    };
    for (const auto& [id, seat] : seats()) {
      if (api().pilot(id).standing.health == 0) admit(id);
    }
    fallen_ = 0;
    if (seats().size() < 2) {
      api().set_headline("Waiting for another pilot");
    } else if (std::ranges::any_of(seats(), is_person) && std::ranges::none_of(seats(), is_ready)) {
      api().set_headline("The storm comes when you fly");
    } else {
      reset_clock();
      second_ = 0;
      first_radius_m_ = games::bounds_m(seats().size());
      start_stage(0);
    }
  }

  // The weakest go first, and the last is spared, so that even the end of the storm leaves a winner.
  void blow(std::vector<int> pilots) {
    std::ranges::sort(pilots, {}, [&](int id) { return std::pair(api().pilot(id).standing.health, id); });
    std::size_t left = pilots.size();
    for (const int id : pilots) {
      if (left > 1 && is_in_storm(api().pilot(id)))
        hurt(id, static_cast<int>(api().setting(settings[0])), "was lost in the storm");
      if (api().pilot(id).standing.health > 0) {
        award(id, fallen_);
      } else {
        --left;
      }
    }
  }

  void judge(float /*dt*/) override {
    if (!wall_) gather();
    if (!wall_) return;
    const auto second = static_cast<int>(round_s());
    if (std::exchange(second_, second) != second) blow(flying());
    const std::vector<int> pilots = flying();
    const auto is_person = [&](int id) { return !seats().at(id).is_bot; };
    const bool is_last_stage = wall_->stage + 1 == stages.size();
    api().set_headline(fmt::format("Last one flying: {} left", pilots.size()));
    if (unopposed_ || (pilots.size() == 1 && api().is_waiting(pilots[0]))) {
      end_round(0, {}, "No winner: too few pilots flew");
    } else if (pilots.size() <= 1 || out_of_time()) {
      for (const int id : pilots) award(id, fallen_);
      end_round(0, pilots.size() == 1 ? std::optional(pilots[0]) : std::nullopt);
    } else if (!is_last_stage && std::ranges::none_of(pilots, is_person) &&
               std::ranges::any_of(seats(), [](const auto& entry) { return !entry.second.is_bot; })) {
      // Nobody wants to wait for bots.
      move_wall(stages.size() - 1, radius_m(), hurried_s);
    } else if (!is_last_stage && round_s() >= wall_->until_s) {
      start_stage(wall_->stage + 1);
    }
  }

  vec3 centre_{};
  float first_radius_m_ = 0;
  std::optional<Wall> wall_;  // once the storm has come
  std::set<int> watchers_;
  bool unopposed_ = false;  // all but one sat out
  int fallen_ = 0;
  int second_ = 0;
};

constexpr FoglineExports exports = exports_of<Storm>({}, settings.data());

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
