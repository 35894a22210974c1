#include "client/playback/replayed_view.hpp"

#include <algorithm>

#include "server/world/entities.hpp"
#include "server/world/hills.hpp"

namespace fogline {
namespace {

// The gate's work grows as the clouds of smoke times all else. Any more count as clear air, which errs
// towards "sent".
std::size_t most_smokes_among(std::size_t entities) {
  constexpr std::size_t most_pairs = 1 << 26;
  return std::min<std::size_t>(2048, most_pairs / (entities + 1));
}

}  // namespace

void ReplayedView::forget() {
  recorded_.clear();
  eye_ = nobody;
}

// The gate trusts its bodies, and a file cannot be trusted. So they are made here, with serials of this
// view's own.
void ReplayedView::place_bodies(const Moment& moment) {
  bodies_.resize(moment.entities.size());
  recorded_.resize(moment.entities.size());
  const std::size_t most_smokes = most_smokes_among(bodies_.size());
  std::size_t smokes = 0;
  for (std::size_t slot = 0; slot < bodies_.size(); ++slot) {
    const RecordedEntity& entity = moment.entities[slot];
    const std::pair identity(entity.serial, entity.look.kind);
    Body& body = bodies_[slot];
    if (std::exchange(recorded_[slot], identity) != identity) {
      body = body_of(entity.look, entity.owner == nobody ? Body::nobody : entity.owner);
      body.serial = ++last_key_;
    }
    if (entity.serial == 0) body.serial = 0;
    body.position = entity.motion.position_m();
    body.density = entity.density > 0 && ++smokes <= most_smokes ? entity.density : 0;
  }
}

void ReplayedView::follow_land(const Moment& moment) {
  if (terrain_ == moment.land->terrain) return;
  terrain_ = moment.land->terrain;
  hills_ = std::make_shared<Hills>(*terrain_);
  gate_->forget_occlusion();
}

void ReplayedView::look(const Moment& moment, int pilot) {
  place_bodies(moment);
  ids_.assign(bodies_.size(), std::nullopt);
  const RecordedPilot* own = moment.pilot(pilot);
  int eye = own != nullptr ? pilot : nobody;
  if (own != nullptr && moment.pilot(own->following) != nullptr) eye = own->following;
  if (std::exchange(eye_, eye) != eye) {
    gate_ = std::make_unique<Gate>(flight_margin);
    view_ = {};
  }
  viewer_.reset();
  if (eye == nobody) return;

  const RecordedPilot& seer = moment.pilots[eye];
  follow_land(moment);
  fog_ = moment.weathers[seer.weather].field();
  blips_.clear();
  for (const std::uint32_t slot : seer.blips) {
    if (slot < bodies_.size() && bodies_[slot].serial != 0 && bodies_[slot].addressed &&
        std::ranges::count(blips_, slot) == 0)
      blips_.push_back(slot);
  }
  viewer_.emplace(Viewer{seer.craft.position_m(), fog_, static_cast<std::uint32_t>(eye),
                         seer.craft.velocity_mps(), moment.match->hills_hide ? hills_.get() : nullptr,
                         blips_});
  gate_->index(bodies_);
  gate_->look(*viewer_, view_);
  for (const Viewshed::Id id : view_.departed()) view_.release(id);
  const std::span sightings = view_.sightings();
  for (Viewshed::Id id = 0; id < sightings.size(); ++id) {
    if (sightings[id].in_view()) ids_[sightings[id].body] = id;
  }
}

bool ReplayedView::is_behind_hill(std::size_t slot) const {
  if (!viewer_) return false;
  const Gate::Verdict verdict = gate_->judge(*viewer_, bodies_[slot]);
  return verdict == Gate::Verdict::occluded ||
         (verdict == Gate::Verdict::shows && view_.remembers_occluded(slot));
}

}  // namespace fogline
