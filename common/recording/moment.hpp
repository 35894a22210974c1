// What a recording holds, as plain values. docs/recordings.md has the format in which they are stored.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/base/calendar.hpp"
#include "common/protocol/config_plan.hpp"
#include "common/protocol/messages.hpp"
#include "common/protocol/motion.hpp"

namespace fogline {

inline constexpr int nobody = -1;  // in place of a pilot's number

// A reader refuses more, which bounds its memory.
inline constexpr std::size_t max_recorded_entities = 1 << 18;
inline constexpr std::size_t max_recorded_pilots = 8192;
inline constexpr std::size_t max_recorded_blips = 1024;   // of one pilot
inline constexpr std::size_t max_recorded_notices = 256;  // in one moment

// What is known as a recording begins.
struct RecordingHeading {
  Date date{};
  std::string hostname{};
  std::string mode{};
  std::string map{};
  std::string automatic_name{};  // the file's, if `auto_record` chose it
  int tick_rate = min_tick_rate;
  Tick first_tick = 0;
  int stride = 1;                    // ticks from one moment to the next
  std::vector<std::string> kinds{};  // the names of the kinds of entity, by the numbers that this file uses

  double moment_s() const { return static_cast<double>(stride) / tick_rate; }
  Tick tick_of(int moment) const { return first_tick + Tick{moment} * stride; }
};

struct Land {
  std::string name;  // with the seed
  Map map;           // for its colours and its trees. The heights are never generated from it.
  std::shared_ptr<const Terrain> terrain;
};

// Something to show on the timeline.
struct Mark {
  enum class Type : std::uint8_t { kill, deed, round_began, round_ended };

  int moment = 0;
  Type type = Type::kill;
  std::string pilot{};  // who did it, if anyone
  std::string text{};   // the victim, the deed or the result
  int team = 0;
};

// A fog as it was, with every fade and cloud already worked out.
struct RecordedWeather {
  Fog fog{};
  std::vector<FogBank> clouds{};
  Sky sky{};
  float range_limit_m = unlimited_m;

  static RecordedWeather of(const Conditions& conditions);
  FogField field() const;
};

// What seldom changes about a pilot.
struct PilotCard {
  ScoreRow row{};  // without a place
  PilotStatus status{};
  Objectives objectives{};
};

struct RecordedPilot {
  std::shared_ptr<const PilotCard> card{};  // null if no pilot has this number
  Craft craft{};
  int health = 0;
  int hits = 0;
  bool locked = false;
  int weather = 0;
  int following = nobody;              // while it is out of the round
  std::vector<std::uint32_t> blips{};  // the slots of those that it is entitled to, oldest first
};

struct RecordedEntity {
  std::uint32_t serial = 0;  // 0 while the slot is empty
  Look look{};
  int owner = nobody;
  bool rides = false;  // it is wherever its owner's craft is
  Motion motion{};
  float density = 0;  // of smoke, as the gate counted it
};

// What holds for the whole match, and seldom changes.
struct MatchCard {
  Scoreboard heading{};  // without rows
  bool hills_hide = true;
};

// The whole match on one tick. A card or a land that has changed is a new pointer.
struct Moment {
  Tick tick = 0;
  std::shared_ptr<const Land> land{};
  std::shared_ptr<const MatchCard> match{};
  std::vector<RecordedWeather> weathers{};  // the common one first
  std::vector<RecordedPilot> pilots{};      // by number
  std::vector<RecordedEntity> entities{};   // by slot
  std::vector<Notice> notices{};            // said to everyone since the last moment

  const RecordedPilot* pilot(int number) const;
  // By name in any letter case, or by number. `nobody` if there is none.
  int find_pilot(std::string_view name_or_number) const;
  // With the leaders, and with that pilot's row as its own.
  Scoreboard scoreboard(int own) const;
};

}  // namespace fogline
