// What the fighting modes share: damage, healing, respawning under a shield, teams and the arena's bounds.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "server/games/arena.hpp"

namespace fogline::games {

inline constexpr std::array<const char*, 3> team_names{"", "Red", "Blue"};
inline constexpr std::array<FoglineColor, 3> team_colors{{{235, 235, 235}, {225, 55, 45}, {45, 110, 235}}};

class Combat {
 public:
  Combat(const Combat&) = delete;
  Combat& operator=(const Combat&) = delete;
  virtual ~Combat() = default;

  void restart();
  virtual void next_round() { restart(); }
  void tick(float dt);
  void joined(int pilot);
  void left(int pilot);
  void struck(int shooter, int victim, FoglineTool weapon);
  void crashed(int pilot, float speed_mps);
  virtual const char* change_team(int pilot, int team);

 protected:
  struct Rules {
    int gun_damage = 10;
    int missile_damage = 50;
    std::optional<float> respawn_after_s = 3;
  };

  struct Seat {
    Dice dice;
    bool is_bot;
    int team = 0;
    float unarmed_s = 0;
    float dead_s = 0;
    float unhurt_s = 0;
    float astray_s = 0;
    float advise_in_s = 0;
    double may_change_team_s = 0;
    std::optional<int> attacker{};
  };

  // What a pilot is told a few times a second. The line may rest only on their own state and what is public.
  struct Advice {
    std::string line;
    FoglineOrder order;
  };

  Combat(Api api, Rules rules) : api_(api), rules_(rules) {}

  // Each mode fills these in.
  virtual void begin() = 0;  // a round, with the pilots who are there
  virtual void admit(int pilot) = 0;
  virtual void judge(float dt) = 0;
  virtual Advice advise(int id, const FoglinePilot& pilot) = 0;
  virtual void destroyed(int victim, std::optional<int> killer) = 0;
  virtual void flew(int /*id*/, const FoglinePilot& /*pilot*/) {}  // every tick, for the living
  virtual void leaving(int /*pilot*/) {}
  virtual bool has_guns(int /*pilot*/) const { return true; }
  virtual bool carries(int /*pilot*/) const {
    return false;
  }  // something that their team would lose with them
  virtual SpawnArea respawn_area(int team) const;
  // How far from home pilots may go, or 0 to leave that to the mode.
  virtual float bounds_m() const { return games::bounds_m(seats_.size()); }
  // Called every few seconds for a pilot who has been warned and stays outside. Each time costs a point.
  virtual void strayed(int pilot);

  void hurt(int victim, int damage, const char* how = nullptr);
  // For `grace_s` the craft can neither shoot nor be hurt.
  void spawn(int pilot, const SpawnArea& area, float grace_s);
  void set_team(int pilot, int team);
  // The pilot's old team if they have come back, or else the smaller, or else the one with fewer people.
  int team_for(int pilot) const;
  void reset_score(int pilot) const;
  // In turn, so that each team has its share of people, and keeping those that they chose.
  void share_out_teams();

  // Shows the teams' scores, and ends the round at `score_limit` or `time_limit`.
  void judge_teams(const std::array<int, 3>& scores);
  // A team of 0 is a draw, unless there is a pilot.
  void end_round(int team, std::optional<int> pilot = {}, std::string text = {});
  bool playing() const { return playing_; }
  // Keeps the players' clock in step with `time_limit`, and says whether it has run out.
  bool out_of_time();
  float round_s() const { return static_cast<float>(round_s_); }
  void reset_clock();
  // These seconds do not count towards `time_limit`. The players' clock is hidden until `out_of_time` is
  // asked.
  void hold_clock(float seconds);

  Api api() const { return api_; }
  const std::map<int, Seat>& seats() const { return seats_; }
  int count(int team) const { return counts_.at(team); }

 private:
  void tally(const Seat& seat, int change);
  void respawn(int pilot);
  void tick_seat(int id, Seat& seat, float dt);
  void advise_seat(int id, Seat& seat, const FoglinePilot& pilot);
  std::optional<std::string> watch_bounds(int id, Seat& seat, const FoglinePilot& pilot);
  std::optional<int> spare_bot(int team) const;
  void move_to_team(int pilot, int team);
  void yield_to_attacker(int pilot);

  Api api_;
  Rules rules_;
  std::map<int, Seat> seats_;
  std::array<int, 3> counts_{};  // by team
  std::array<int, 3> people_{};
  double match_s_ = 0;
  double round_s_ = 0;
  float held_s_ = 0;
  bool playing_ = true;
  std::optional<float> clock_minutes_;
  float shown_bounds_m_ = 0;
};

}  // namespace fogline::games
