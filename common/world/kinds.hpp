// The kinds of entity, as rows of one table. The gate, the wire and the client all go by the row.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/world/world.hpp"

namespace fogline {

using Rgb = glm::vec<3, std::uint8_t>;

// Bounding radii. Whatever is drawn for an entity stays inside its radius, or culling would show.
inline constexpr float craft_radius_m = 8;
inline constexpr float shot_radius_m = 6;
inline constexpr float light_radius_m = 4;

inline constexpr float wing_tip_m = 6;
inline constexpr float explosion_life_s = 1.2f;
inline constexpr Rgb shot_color{255, 150, 40};
inline constexpr Rgb shield_color{40, 190, 255};
inline constexpr Rgb lamp_color{255, 240, 205};  // the same for all, so it names nobody

enum class Kind : std::uint8_t { craft, marker, light, shot, explosion, shield };

// The ways in which client/render draws, and client/audio sounds. A new kind may share one, or bring its own.
enum class Drawn : std::uint8_t { craft, ball, glow, streak, blast, bubble };
enum class Heard : std::uint8_t { silent, engine, gun, blast };

// An arrival carries only the fields that its kind's row asks for, so nothing else can tell of its owner.
struct KindTraits {
  std::string_view name;
  Drawn drawn;
  Heard heard = Heard::silent;
  float radius_m = 0;       // 0 if each has its own
  float top_speed_mps = 0;  // which sets its share of the margin
  Rgb color{255};           // unless it is painted or flown
  bool painted = false;     // each has a colour of its own
  bool flown = false;       // it has an attitude, and may have a pilot's name and team
  bool glows = false;       // it is seen through more fog, and lights what is near
  bool fleeting = false;    // it bursts into being, and is gone within seconds
  bool dated = false;       // it changes as it ages. A shot must not be: its age would place its shooter.
  bool event = false;       // it is something that happens, and not a thing: the probe lists it apart
};

inline constexpr std::array kinds{
    KindTraits{.name = "craft",
               .drawn = Drawn::craft,
               .heard = Heard::engine,
               .radius_m = craft_radius_m,
               .top_speed_mps = max_speed_mps,
               .flown = true},
    KindTraits{.name = "marker", .drawn = Drawn::ball, .painted = true},
    KindTraits{.name = "light",
               .drawn = Drawn::glow,
               .radius_m = light_radius_m,
               .top_speed_mps = max_speed_mps,
               .painted = true,
               .glows = true},
    KindTraits{.name = "shot",
               .drawn = Drawn::streak,
               .heard = Heard::gun,
               .radius_m = shot_radius_m,
               .top_speed_mps = shot_speed_mps,
               .color = shot_color,
               .fleeting = true},
    KindTraits{.name = "explosion",
               .drawn = Drawn::blast,
               .heard = Heard::blast,
               .fleeting = true,
               .dated = true,
               .event = true},
    KindTraits{.name = "shield",
               .drawn = Drawn::bubble,
               .radius_m = craft_radius_m,
               .top_speed_mps = max_speed_mps,
               .color = shield_color,
               .event = true},
};

constexpr const KindTraits& traits(Kind kind) {
  return kinds[static_cast<std::size_t>(kind)];
}

// What an entity looks like. It is fixed for the entity's life, and sent when the entity comes into view.
struct Look {
  Kind kind = Kind::craft;
  float radius_m = craft_radius_m;
  Rgb color{255};
  std::uint8_t team = 0;   // 0 for none
  std::uint32_t born = 0;  // the low bits of its first tick, for a dated kind
  std::string name{};      // pilots only

  static Look of(Kind kind) { return {kind, traits(kind).radius_m, traits(kind).color}; }
  bool operator==(const Look&) const = default;
};

}  // namespace fogline
