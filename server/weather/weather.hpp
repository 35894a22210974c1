// Fog control: holds the common fog and players' own, runs fades and cycles, and publishes configstrings.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/protocol/config_plan.hpp"
#include "server/weather/fog_changes.hpp"
#include "server/world/pilot.hpp"
#include "server/world/settings.hpp"

namespace fogline {

inline constexpr float longest_fade_s = 86'400;

// What one client is told, and what follows from it on this tick.
struct Published : Conditions {
  std::shared_ptr<const ConfigPlan> plan;
};

class Weather {
 public:
  enum class Author : std::uint8_t { admin, mode };
  using Whose = std::optional<PilotId>;  // empty for the common fog

  Weather(const Settings& settings, const SearchPath& presets, Tick now);

  // `words` are a change, `preset NAME`, either after `fade SECONDS`, or `reset` for a pilot. Returns a note
  // of what else the change stopped, or an empty one.
  Result<std::string> change(Words words, Whose whose, Author author);
  Result<std::string> start_cycle(float seconds, Words preset_names);
  bool stop_cycle();
  // Goes on with the cycle that last stopped, from the preset that it was fading to.
  Result<std::string> resume_cycle();
  // Back to the fog and the sky that a server starts with.
  std::string reset();
  void set_hour(float hour, float seconds);
  void set_clouds(float clouds, float seconds);
  void set_map(std::string_view name, const Map& map, const Terrain& terrain);
  // No fog is published with a longer range than this.
  void set_range_limit(float range_m);
  float range_limit_m() const { return range_limit_m_; }
  void settings_changed() { ++revision_; }

  // A mode lays these two over the weather, which goes on changing beneath them. Each moves to its new size
  // in `seconds`, and a size of 0 takes it away. A veil sets the range of a pilot who has no fog of their
  // own.
  void set_veil(PilotId pilot, float range_m, float seconds);
  void set_wall(vec3 centre, float radius_m, float seconds);

  void advance(Tick now);
  void forget(PilotId pilot) {
    own_.erase(pilot);
    veils_.erase(pilot);
  }
  void begin_round() { mode_overruled_ = false; }
  // Puts back the weather from before the mode first changed it.
  void leave_mode();

  const std::shared_ptr<const Published>& published(Whose whose = {}) const;
  Sky sky() const;
  std::string description(Whose whose = {}) const;

 private:
  struct Cache {
    std::shared_ptr<const Published> published{};
    std::uint64_t revision = 0;
    Tick tick = 0;
  };

  // A fog and the fade towards it. It never changes once made, so pilots who were told the same can share
  // one.
  struct Fade {
    FogState target;
    Fog from;
    mutable Span span;  // emptied once it is over, before the tick's low bits can wrap
    mutable Cache cache{};
  };
  using FadePtr = std::shared_ptr<const Fade>;

  struct Own {
    FadePtr fade;
    Author author;
  };

  // Pilots who were given the same on the same tick share one.
  struct Veil {
    Dial thickness;
    FadePtr base{};  // that the cache is for
    Cache cache{};
  };

  struct Cycle {
    std::vector<Preset> presets;
    float seconds = 0;
    std::size_t next = 0;
  };

  struct Common {
    FadePtr fade;
    std::optional<Cycle> cycle{};
    Dial hour{Sky{}.hour, Sky{}.hour};
    Dial clouds{Sky{}.clouds, Sky{}.clouds};
  };

  const FadePtr& fade_of(Whose whose) const;
  Span starting(float seconds) const { return {static_cast<std::uint32_t>(now_), seconds}; }
  bool is_running(Span span) const { return span.progress(now_, settings_.tick_rate) < 1; }
  Veil* veil_of(Whose whose) const;
  ConfigPlan plan_of(const Fade& fade, const Veil* veil) const;
  Fog with_settings(Fog fog) const;
  Fog current(const Fade& fade) const;
  FadePtr start_fade(const Fade& base, FogState target, float seconds) const;
  Result<FadePtr> next_fade(const Fade& base, Words words, std::optional<Preset>& preset) const;
  void set_common(FadePtr next, const Preset* preset = nullptr);
  void hold_common();
  std::string run_cycle(Cycle cycle);
  bool set_cycle_aside();
  std::string take_over(Author author, Whose whose);
  bool overrule_veils();  // and says whether there were any

  const Settings& settings_;
  const SearchPath& presets_;
  Tick now_;
  std::uint64_t revision_ =
      1;  // of what all fades publish alike: the settings, the sky, the map and the limit
  decltype(ConfigPlan::map) map_;
  CloudOrigin origin_;
  float range_limit_m_ = unlimited_m;
  Common common_;
  std::map<PilotId, Own> own_;
  std::map<std::pair<FadePtr, std::string>, FadePtr> made_this_tick_;
  std::optional<Cycle> stopped_cycle_;
  std::map<PilotId, std::shared_ptr<Veil>> veils_;
  std::vector<std::shared_ptr<Veil>> veils_of_this_tick_;
  FogWall wall_;
  std::optional<Common> before_mode_;
  bool mode_overruled_ = false;
};

}  // namespace fogline
