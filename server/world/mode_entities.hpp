// The entities that a game mode makes. They pass the gate like any other.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/world/pilot.hpp"
#include "server/world/settings.hpp"

namespace fogline {

inline constexpr std::size_t max_mode_entities = 4096;

class ModeEntities {
 public:
  using Handle = std::int32_t;  // 0 for none. No client learns it.

  struct Item {
    Look look;
    int tag;
    vec3 position;
    const Pilot* carrier = nullptr;
    EntityId entity = 0;
  };

  ModeEntities(Entities& entities, const Settings& settings) : entities_(entities), settings_(settings) {}

  // Clients see a tag above 0 as the entity's name. No pilot's name is a number.
  Handle add(Look look, int tag, vec3 position);
  void remove(Handle handle);
  void clear();
  // These two show at the next `settle`. An entity stays where its carrier dies or lets go of it.
  void move(Handle handle, vec3 position);
  void attach(Handle handle, const Pilot* carrier);
  void release(const Pilot& carrier);
  // Call it once a tick, after the craft have flown.
  void settle();

  const Item* find(Handle handle) const;
  std::span<const std::optional<Item>> items() const { return items_; }
  // Something that glows on a pilot's craft, if it carries one.
  std::optional<EntityId> glow_on(const Pilot& pilot) const;

 private:
  Entities& entities_;
  const Settings& settings_;
  std::vector<std::optional<Item>> items_;  // by handle, less one
  std::vector<Handle> free_;
  std::vector<EntityId> carried_glows_;
};

}  // namespace fogline
