#include "server/world/mode_entities.hpp"

#include <string>
#include <utility>

namespace fogline {

ModeEntities::Handle ModeEntities::add(Look look, int tag, vec3 position) {
  if (free_.empty()) {
    if (items_.size() == max_mode_entities) return 0;
    items_.emplace_back();
    free_.push_back(static_cast<Handle>(items_.size()));
  }
  const Handle handle = free_.back();
  free_.pop_back();
  if (tag > 0) look.name = std::to_string(tag);
  const EntityId entity = entities_.add(look, Motion::of(position, {}));
  items_[handle - 1] = {std::move(look), tag, position, nullptr, entity};
  return handle;
}

const ModeEntities::Item* ModeEntities::find(Handle handle) const {
  return handle > 0 && handle <= std::ssize(items_) && items_[handle - 1] ? &*items_[handle - 1] : nullptr;
}

void ModeEntities::remove(Handle handle) {
  const Item* item = find(handle);
  if (item == nullptr) return;
  entities_.remove(item->entity);
  std::erase(carried_glows_, item->entity);
  items_[handle - 1].reset();
  free_.push_back(handle);
}

void ModeEntities::clear() {
  for (Handle handle = 1; handle <= std::ssize(items_); ++handle) remove(handle);
  items_.clear();
  free_.clear();
}

void ModeEntities::move(Handle handle, vec3 position) {
  if (find(handle) == nullptr) return;
  items_[handle - 1]->position = position;
  items_[handle - 1]->carrier = nullptr;
}

void ModeEntities::attach(Handle handle, const Pilot* carrier) {
  if (find(handle) != nullptr) items_[handle - 1]->carrier = carrier;
}

void ModeEntities::release(const Pilot& carrier) {
  for (std::optional<Item>& item : items_) {
    if (item && item->carrier == &carrier) item->carrier = nullptr;
  }
}

void ModeEntities::settle() {
  constexpr float rounding_m = 0.5f;
  carried_glows_.clear();
  for (std::optional<Item>& item : items_) {
    if (!item) continue;
    if (item->carrier != nullptr && !item->carrier->alive()) item->carrier = nullptr;
    const Pilot* carrier = item->carrier;
    if (carrier != nullptr) item->position = carrier->craft.position_m();
    // A carrier is not sent what it carries, which would trail behind its predicted craft.
    const std::uint32_t owner = carrier != nullptr ? carrier->id : Body::nobody;
    const Body& body = entities_.bodies()[item->entity];
    const vec3 step = item->position - body.position;
    const KindTraits& kind = traits(item->look.kind);
    const bool jumped = glm::length(step) > kind.top_speed_mps * settings_.tick_s() + rounding_m;
    const bool rests = jumped || Motion::of(item->position, {}).position_m() == body.position;
    const vec3 own_velocity = rests ? vec3(0) : step / settings_.tick_s();
    const Motion motion =
        Motion::of(item->position, carrier != nullptr ? carrier->craft.velocity_mps() : own_velocity);
    // The gate's margin allows for no more than the kind's top speed, so after a jump it is a new entity.
    if (jumped || owner != body.owner) {
      entities_.remove(item->entity);
      item->entity = entities_.add(item->look, motion, owner);
    } else {
      entities_.move(item->entity, motion);
    }
    if (carrier != nullptr && kind.glows) carried_glows_.push_back(item->entity);
  }
}

std::optional<EntityId> ModeEntities::glow_on(const Pilot& pilot) const {
  for (const EntityId glow : carried_glows_) {
    if (std::cmp_equal(entities_.bodies()[glow].owner, pilot.id)) return glow;
  }
  return std::nullopt;
}

}  // namespace fogline
