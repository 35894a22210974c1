// Hunt: hide and seek. The prey see further than the hunters, until the veil lifts, but they leave a glowing
// trail. Caught prey join the hunt.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <vector>

#include "server/games/combat.hpp"

namespace fogline::games {
namespace {

constexpr int hunters = 1;
constexpr int prey = 2;
constexpr int pilots_per_hunter = 4;
constexpr int catch_points = 3;
constexpr int seconds_per_point = 15;  // for prey that stay free
constexpr int head_start_s = 8;
constexpr int veil_down_s = 18;
constexpr int veil_up_s = 10;
constexpr float veil_fade_s = 4;
constexpr int stray_damage = 25;
constexpr int longest_wait_s = 60;  // for any prey to touch the controls

constexpr int trail_tag = 1;
constexpr int trail_every_s = 2;  // which is also how old each light's news is
constexpr float trail_life_s = 7;
constexpr FoglineColor trail_color{90, 200, 255};

enum class Veil : std::uint8_t { head_start, down, up };

struct Ranges {
  float hunters_m;
  float prey_m;
  const char* news;
  const char* next;
};

constexpr std::array<Ranges, 3> ranges{{{80, 900, "The prey are hiding", "The hunt begins"},
                                        {350, 600, "The veil is down", "The veil lifts"},
                                        {2200, 1400, "The veil is up", "The veil falls"}}};

class Hunt : public Combat {
 public:
  explicit Hunt(Api api) : Combat(api, {.gun_damage = 20, .missile_damage = 60}) {}

  void next_round() override {
    keeps_scores_ = !score_limit_reached();
    restart();
  }

  const char* change_team(int /*pilot*/, int /*team*/) override {
    return "in hunt, everyone takes their turn to hunt";
  }

 private:
  struct Light {
    int entity;
    float until_s;
  };

  void begin() override {
    // Whoever had the last turn now has the longest to wait.
    std::erase_if(queue_, [&](int pilot) { return std::ranges::count(first_hunters_, pilot) > 0; });
    queue_.insert(queue_.end(), first_hunters_.begin(), first_hunters_.end());
    for (const int pilot : queue_) {
      if (!keeps_scores_) reset_score(pilot);
    }
    keeps_scores_ = false;
    deal();
  }

  void deal() {
    second_ = -1;
    veil_ = Veil::head_start;
    waited_s_ = 0;
    any_caught_ = false;
    first_hunters_.clear();
    last_places_.clear();
    fade_trail(INFINITY);
    const std::size_t wanted = (queue_.size() + pilots_per_hunter - 1) / pilots_per_hunter;
    for (std::size_t i = 0; i < queue_.size(); ++i) enter(queue_[i], i < wanted ? hunters : prey);
  }

  // A rotation loads the mode afresh for each visit, and pilots always come in the same order. So the turns
  // start at a random place. That waits for the first tick, when everyone has been admitted.
  void deal_first_turn() {
    started_ = true;
    if (std::ranges::all_of(queue_, [&](int pilot) { return seats().at(pilot).is_bot; })) return;
    const auto offset = static_cast<std::ptrdiff_t>(api().call(&FoglineImports::random) % queue_.size());
    std::ranges::rotate(queue_, queue_.begin() + offset);
    deal();
  }

  void admit(int pilot) override {
    queue_.push_back(pilot);
    const bool hunters_short = count(hunters) * pilots_per_hunter < std::ssize(queue_);
    // A second pilot makes a game of it, so the round starts afresh.
    if (queue_.size() == 2 && playing()) {
      reset_clock();
      deal();
    } else if (const int old_team = api().pilot(pilot).standing.team; old_team != 0) {
      enter(pilot, old_team);
    } else {
      enter(pilot, hunters_short ? hunters : prey);
    }
  }

  void leaving(int pilot) override {
    std::erase(queue_, pilot);
    std::erase(first_hunters_, pilot);
    last_places_.erase(pilot);
  }

  void enter(int pilot, int team) {
    if (team == hunters) first_hunters_.push_back(pilot);
    join_team(pilot, team);
    const float grace_s = std::max(static_cast<float>(head_start_s) - round_s(), 2.0f);
    const float out_m = fighting_radius_m(seats().size());
    spawn(
        pilot,
        team == hunters ? SpawnArea{api().home(), 50, out_m / 6} : SpawnArea{api().home(), 400, out_m + 100},
        grace_s);
  }

  void join_team(int pilot, int team) {
    set_team(pilot, team);
    draw_veil(pilot, 0);
    const FoglineWaypoint trail{"Trail", trail_color, {}, FOGLINE_ON_TAG, trail_tag};
    api().set_waypoint(0, team == hunters ? std::optional(trail) : std::nullopt, pilot);
    if (!started_) return;  // the roles are yet to be dealt
    api().announce(
        FOGLINE_BANNER,
        team == hunters ? "You hunt: follow the blue lights" : "You are prey: keep moving, and stay unseen",
        pilot);
  }

  bool has_guns(int pilot) const override { return seats().at(pilot).team == hunters; }
  const Ranges& now() const { return ranges.at(static_cast<std::size_t>(veil_)); }

  void draw_veil(int pilot, float seconds) const {
    api().call(&FoglineImports::set_veil, pilot,
               seats().at(pilot).team == hunters ? now().hunters_m : now().prey_m, seconds);
  }

  // What the veil is in a second of the round, and for how many more.
  static std::pair<Veil, int> veil_at(int second) {
    if (second < head_start_s) return {Veil::head_start, head_start_s - second};
    const int into = (second - head_start_s) % (veil_down_s + veil_up_s);
    return into < veil_down_s ? std::pair(Veil::down, veil_down_s - into)
                              : std::pair(Veil::up, veil_down_s + veil_up_s - into);
  }

  Advice advise(int /*id*/, const FoglinePilot& pilot) override {
    const std::string countdown = fmt::format("{} in {} s", now().next, veil_at(std::max(second_, 0)).second);
    const FoglineVec centre = c_vec(fight_centre(api()));
    if (pilot.standing.team != hunters) return {countdown, {FOGLINE_FLEE, centre, bounds_m() - 300}};
    return {countdown,
            {FOGLINE_FIGHT, centre, veil_ == Veil::head_start ? 100 : bounds_m() - 400,
             veil_ == Veil::head_start ? 0 : trail_tag}};
  }

  void strayed(int pilot) override {
    if (seats().at(pilot).team == prey) hurt(pilot, stray_damage, "strayed too far");
  }

  void destroyed(int victim, std::optional<int> killer) override {
    if (seats().at(victim).team != prey) return;
    if (killer) api().add_score(*killer, catch_points);
    any_caught_ = true;
    join_team(victim, hunters);
  }

  void fade_trail(float now_s) {
    for (; !trail_.empty() && trail_.front().until_s <= now_s; trail_.pop_front())
      api().call(&FoglineImports::remove_entity, trail_.front().entity);
  }

  // The lights pass the gate like any others, so a hunter has only those that they can see to go by.
  void leave_trail(int pilot) {
    const auto [last, is_first] = last_places_.try_emplace(pilot, api().pilot(pilot).position);
    if (is_first) return;
    const FoglineEntity light{FOGLINE_LIGHT, std::exchange(last->second, api().pilot(pilot).position),
                              trail_color, 0, trail_tag};
    trail_.push_back({api().call(&FoglineImports::create_entity, &light), round_s() + trail_life_s});
  }

  bool score_limit_reached() const {
    const int limit = api().rules().score_limit;
    return limit > 0 &&
           std::ranges::any_of(queue_, [&](int pilot) { return api().pilot(pilot).standing.score >= limit; });
  }

  void judge(float /*dt*/) override {
    if (!started_) deal_first_turn();
    const auto second = static_cast<int>(round_s());
    if (std::exchange(second_, second) == second) return;
    const bool veil_moves = std::exchange(veil_, veil_at(second).first) != veil_at(second).first;
    fade_trail(round_s());
    // Prey who are safe because they have not stirred earn nothing, and nobody has to catch them.
    int in_play = 0;
    for (const auto& [pilot, seat] : seats()) {
      if (veil_moves) draw_veil(pilot, veil_fade_s);
      if (seat.team != prey || api().is_waiting(pilot)) continue;
      ++in_play;
      if (second > 0 && second % seconds_per_point == 0) api().add_score(pilot, 1);
      if (second >= head_start_s - trail_every_s && (second + pilot) % trail_every_s == 0) leave_trail(pilot);
    }
    if (seats().size() > 1 && in_play == 0 && count(prey) > 0 && !any_caught_) {
      wait_for_prey();
    } else {
      call_the_round(in_play);
    }
  }

  // Time in which no prey can be caught does not count towards their win.
  void wait_for_prey() {
    hold_clock(1);
    api().set_headline("Waiting for the prey to fly");
    if (++waited_s_ > longest_wait_s || count(hunters) == 0) end_round(0);
  }

  void call_the_round(int prey_in_play) {
    const bool time_up = out_of_time();
    if (seats().size() < 2) {
      api().set_headline("Waiting for another pilot");
      if (time_up) restart();
    } else if (prey_in_play == 0) {
      end_round(hunters, {}, "The hunters win");
    } else if (time_up || count(hunters) == 0) {
      end_round(prey, {}, "The prey win");
    } else if (score_limit_reached()) {
      end_round(0, {}, "The score limit is reached");
    } else {
      api().set_headline(fmt::format("{}: {} still free", now().news, count(prey)));
    }
  }

  std::vector<int> queue_;  // everyone, in the order of their turns to hunt
  std::vector<int> first_hunters_;
  std::map<int, FoglineVec> last_places_;
  std::deque<Light> trail_;  // oldest first
  Veil veil_ = Veil::head_start;
  int second_ = -1;
  int waited_s_ = 0;
  bool started_ = false;
  bool any_caught_ = false;
  bool keeps_scores_ = false;
};

constexpr FoglineExports exports = exports_of<Hunt>({.teams = true, .time_limit_minutes = 3});

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
