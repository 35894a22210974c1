// What the fighting modes share: damage, healing, respawning under a shield, and the break between rounds.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/games/bot.hpp"

namespace fogline::games {

inline constexpr std::array<const char*, 3> team_names{"", "Red", "Blue"};

class Combat {
 public:
  struct Rules {
    int damage;  // of one hit
    std::function<bool(int team)> has_guns;
    std::function<void(int victim, std::optional<int> killer)> destroyed;
    std::function<void()> next_round;
  };

  struct Seat {
    Dice dice;
    std::optional<Bot> bot{};
    float unarmed_s = 0;
    float dead_s = 0;
    float unhurt_s = 0;
    std::optional<int> attacker{};
  };

  Combat(Api api, Rules rules) : api_(api), rules_(std::move(rules)) {}

  void joined(int pilot);
  void left(int pilot);
  void hit(int shooter, int victim);
  void crashed(int pilot, float speed_mps);
  void tick(float dt, const std::function<Bot::Temper(int team)>& temper, float arena_m);

  void hurt(int victim, int damage);
  // On a circle about home, near an angle or anywhere, facing inwards. For `grace_s` the craft can neither
  // shoot nor be hurt.
  void spawn_on_ring(int pilot, float radius_m, std::optional<float> angle_deg, float grace_s);

  void begin_round();
  void end_round(const std::string& result);
  bool playing() const { return !break_s_; }
  // Keeps the players' clock in step with `time_limit`, and says whether it has run out.
  bool out_of_time();
  float round_s() const { return static_cast<float>(round_s_); }

  const std::map<int, Seat>& seats() const { return seats_; }
  int count(int team) const;

 private:
  vec3 over_the_hills(vec3 point) const;
  void respawn(int pilot, float arena_m);
  void tick_seat(int pilot, Seat& seat, float dt, float arena_m);

  Api api_;
  Rules rules_;
  std::map<int, Seat> seats_;
  double round_s_ = 0;
  std::optional<float> break_s_;
  std::optional<float> clock_minutes_;
};

}  // namespace fogline::games
