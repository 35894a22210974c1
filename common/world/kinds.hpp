// The kinds of entity, as rows of one table. The gate, the wire and the client all go by the row.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/world/tools.hpp"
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

inline constexpr Rgb flare_color{255, 90, 50};
inline constexpr Rgb echo_color{90, 255, 150};   // a blip that the pilot's own ping found
inline constexpr Rgb sender_color{255, 90, 70};  // a blip of somebody who pinged

// A flash is a gun's, an exhaust is a boost's, a glint is the light that a flare or a lamp's beam throws on a
// craft, and fumes trail from one that is damaged. A token is a mode's marker, which can move.
enum class Kind : std::uint8_t {
  craft,
  marker,
  light,
  shot,
  explosion,
  shield,
  blip,
  smoke,
  missile,
  flag,
  flash,
  exhaust,
  glint,
  fumes,
  token
};

// The ways in which client/render draws, and client/audio sounds. A new kind may share one, or bring its own.
enum class Drawn : std::uint8_t {
  craft,
  ball,
  glow,
  streak,
  blast,
  bubble,
  missile,
  flag,
  flash,
  exhaust,
  glint,
  fumes,
  as_fog,
  on_hud
};
enum class Heard : std::uint8_t { silent, engine, gun, blast, ping, smoke, missile, boost };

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
  bool glows = false;       // it is seen through more fog, and through any smoke
  bool shines = false;      // it also lights what is near
  bool carried = false;     // it goes wherever a pilot's craft does
  bool steady = false;      // its velocity never changes, so it is sent once
  bool tracer = false;      // it is seen through smoke, though through no more fog than a craft
  bool tagged = false;      // a mode may give it a number for a name, to tie a waypoint to
  bool fleeting = false;    // it bursts into being, and is gone within seconds
  float life_s = 0;         // if it changes as it ages. A shot must not: its age would place its shooter.
  bool event = false;       // it is something that happens, and not a thing: the probe lists it apart

  constexpr bool dated() const { return life_s > 0; }
};

inline constexpr std::array kinds{
    KindTraits{.name = "craft",
               .drawn = Drawn::craft,
               .heard = Heard::engine,
               .radius_m = craft_radius_m,
               .top_speed_mps = boost_speed_mps,
               .flown = true},
    KindTraits{.name = "marker", .drawn = Drawn::ball, .painted = true},
    KindTraits{.name = "light",
               .drawn = Drawn::glow,
               .radius_m = light_radius_m,
               .top_speed_mps = flare_speed_mps,
               .painted = true,
               .glows = true,
               .shines = true,
               .tagged = true},
    KindTraits{.name = "shot",
               .drawn = Drawn::streak,
               .heard = Heard::gun,
               .radius_m = shot_radius_m,
               .top_speed_mps = shot_speed_mps,
               .color = shot_color,
               .steady = true,
               .tracer = true,
               .fleeting = true},
    KindTraits{.name = "explosion",
               .drawn = Drawn::blast,
               .heard = Heard::blast,
               .steady = true,
               .fleeting = true,
               .life_s = explosion_life_s,
               .event = true},
    KindTraits{.name = "shield",
               .drawn = Drawn::bubble,
               .radius_m = craft_radius_m,
               .top_speed_mps = boost_speed_mps,
               .color = shield_color,
               .carried = true,
               .event = true},
    KindTraits{.name = "blip",
               .drawn = Drawn::on_hud,
               .heard = Heard::ping,
               .radius_m = blip_cell_m,
               .painted = true,
               .steady = true,
               .fleeting = true,
               .life_s = blip_life_s},
    KindTraits{.name = "smoke",
               .drawn = Drawn::as_fog,
               .heard = Heard::smoke,
               .radius_m = smoke_radius_m * smoke_lump_share,
               .life_s = smoke_life_s},
    KindTraits{.name = "missile",
               .drawn = Drawn::missile,
               .heard = Heard::missile,
               .radius_m = craft_radius_m,
               .top_speed_mps = missile_speed_mps},
    KindTraits{.name = "flag",
               .drawn = Drawn::flag,
               .radius_m = 16,
               .top_speed_mps = boost_speed_mps,
               .painted = true,
               .glows = true,
               .tagged = true},
    KindTraits{.name = "flash",
               .drawn = Drawn::flash,
               .radius_m = craft_radius_m,
               .top_speed_mps = boost_speed_mps,
               .color = shot_color,
               .glows = true,
               .carried = true,
               .fleeting = true},
    KindTraits{.name = "exhaust",
               .drawn = Drawn::exhaust,
               .heard = Heard::boost,
               .radius_m = 20,
               .top_speed_mps = boost_speed_mps,
               .color = {130, 200, 255},
               .glows = true,
               .carried = true},
    KindTraits{.name = "glint",
               .drawn = Drawn::glint,
               .radius_m = craft_radius_m,
               .top_speed_mps = boost_speed_mps,
               .color = lamp_color,
               .glows = true,
               .carried = true},
    KindTraits{.name = "fumes",
               .drawn = Drawn::fumes,
               .radius_m = craft_radius_m,
               .top_speed_mps = boost_speed_mps,
               .color = {50, 48, 46},
               .carried = true,
               .event = true},
    KindTraits{.name = "token",
               .drawn = Drawn::ball,
               .top_speed_mps = boost_speed_mps,
               .painted = true,
               .tagged = true},
};

constexpr const KindTraits& traits(Kind kind) {
  return kinds[static_cast<std::size_t>(kind)];
}

// What an entity looks like. It is fixed for the entity's life, and sent when the entity comes into view.
struct Look {
  Kind kind = Kind::craft;
  float radius_m = craft_radius_m;
  Rgb color{255};
  std::uint8_t team = 0;    // 0 for none
  std::uint32_t born = 0;   // the low bits of its first tick, for a dated kind
  std::string name{};       // a pilot's, or a tag
  std::uint8_t livery = 0;  // which of the pilots' colours it has when it is in no team

  static Look of(Kind kind) { return {kind, traits(kind).radius_m, traits(kind).color}; }
  bool operator==(const Look&) const = default;
};

}  // namespace fogline
