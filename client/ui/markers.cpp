// Marks over things in the world: craft, blips and waypoints, each with a label if there is room for one.
#include <algorithm>
#include <array>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/ui/hud_frame.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_names = 8;
constexpr std::size_t most_pointers = 4;
constexpr std::size_t most_blips = 12;
constexpr std::size_t most_blips_in_full = 3;  // with a distance, or with a pointer
constexpr float same_craft_m = 2.5f * blip_cell_m;
constexpr float least_wing_em = 0.75f;
constexpr float legible_clarity = 0.2f;
constexpr float near_sight_em = 5;

Rect square(vec2 centre, float radius) {
  return {centre - radius, centre + radius};
}

struct Label {
  Rect mark;
  std::string text;
  Color color;
};

class Markers {
 public:
  Markers(Canvas& canvas, const SceneFrame& frame) : canvas_(canvas), frame_(frame), em_(canvas.em()) {}

  void add_waypoint(vec3 place, Color color, const std::string& name, bool on_entity);
  void add_craft();
  void add_blips();
  void write_labels();

 private:
  std::optional<vec2> find(vec3 point) const;
  std::optional<vec2> point_towards(vec3 point, Color color, float ring_share);

  Canvas& canvas_;
  const SceneFrame& frame_;
  float em_;
  std::vector<vec2> pointers_;
  std::vector<Label> labels_;  // the most needed first
};

// Where a mark goes, unless that is off the screen or on one of the panels along its foot.
std::optional<vec2> Markers::find(vec3 point) const {
  const auto at = on_screen(canvas_, frame_.camera, point);
  const HudLayout& layout = frame_.layout;
  return at && (layout.dials.contains(*at) || layout.tools.contains(*at) || layout.map.contains(*at))
             ? std::nullopt
             : at;
}

// An arrow on a ring about the screen's centre, showing which way to turn. Returns where it is, or nothing
// if one on that ring already points that way.
std::optional<vec2> Markers::point_towards(vec3 point, Color color, float ring_share) {
  const Camera& camera = frame_.camera;
  const vec3 local =
      (point - camera.position) * orientation(camera.yaw_deg, camera.pitch_deg, camera.roll_deg);
  // What is behind is reached by turning, not by looping over the top.
  const vec2 direction =
      glm::normalize(vec2(local.x + std::copysign(std::max(local.z, 0.0f) + 0.001f, local.x), -local.y));
  const vec2 at = canvas_.size() / 2.0f + direction * canvas_.size() * vec2(0.8f, 1) * ring_share;
  if (std::ranges::any_of(pointers_, [&](vec2 other) { return glm::distance(at, other) < 0.9f * em_; }))
    return {};
  pointers_.push_back(at);
  const vec2 ahead = direction * em_;
  const vec2 aside(-ahead.y, ahead.x);
  draw_edged(
      canvas_,
      std::array{at + ahead * 0.65f + aside * 0.45f, at + ahead * 1.15f, at + ahead * 0.65f - aside * 0.45f},
      color, false, 2.4f);
  return at;
}

void Markers::add_craft() {
  std::size_t names = 0;
  std::size_t pointers = 0;
  for (const Contact& contact : frame_.contacts) {
    const SceneEntity& craft = *contact.craft;
    if (craft.look.name.empty()) continue;
    const Color color = faded(color_of(craft.look.color), contact.clarity);
    const auto at = find(craft.position);
    if (!at) {
      if (contact.hostile && pointers++ < most_pointers) point_towards(craft.position, color, 0.25f);
      continue;
    }
    const float wing = wing_on_screen(canvas_, frame_.camera, craft);
    const float smallness = std::clamp(4 * (1 - wing / (least_wing_em * em_)), 0.0f, 1.0f);
    if (smallness > 0) draw_silhouette(canvas_, frame_.camera, craft, *at, faded(color, smallness));

    // A name is either easy to read or absent. Only those near the sight are worth a distance.
    const bool aimed_at = glm::distance(*at, canvas_.size() / 2.0f) < near_sight_em * em_;
    std::string text;
    if (contact.clarity >= legible_clarity && (aimed_at || names++ < most_names))
      text = canvas_.shortened(craft.look.name, 9 * em_, type::tag);
    if (!text.empty() && aimed_at)
      text = fmt::format("{}  {}", isolated(text), distance_text(contact.distance_m));
    const Color letters = contact.hostile ? ink::white : lightened(ink::good);
    labels_.push_back({square(*at, std::clamp(wing, em_, 4 * em_) + 0.25f * em_), text,
                       faded(letters, std::min(0.6f + contact.clarity, 1.0f))});
  }
}

void Markers::add_waypoint(vec3 place, Color color, const std::string& name, bool on_entity) {
  std::optional<vec2> at = find(place);
  if (at && on_entity) at->y -= 1.7f * em_;
  std::optional<vec2> mark = at;
  // No waypoint is left out, so those that lie the same way stand in a row.
  for (float ring = 0.3f; !mark; ring += 1.8f * em_ / canvas_.size().y)
    mark = point_towards(place, color, ring);
  const vec2 centre = *mark;
  const float radius = (at ? 0.6f : 0.4f) * em_;
  draw_diamond(canvas_, centre, radius, color);
  const std::string distance = distance_text(glm::distance(place, frame_.scene().own.position));
  labels_.push_back(
      {square(centre, (at ? 0.75f : 1.2f) * em_),
       color.a < legible_clarity
           ? ""
           : fmt::format("{}  {}", isolated(canvas_.shortened(name, 12 * em_, type::tag)), distance),
       {vec3(lightened(lightened(color))), 1}});
}

// A broken ring, since the place is only roughly known, with a ripple as it arrives. One that falls by a
// craft in plain sight would only hide it.
void Markers::add_blips() {
  std::vector<const SceneEntity*> blips = blips_in(frame_.scene());
  std::erase_if(blips, [&](const SceneEntity* blip) {
    return std::ranges::any_of(frame_.contacts, [&](const Contact& contact) {
      return contact.clarity >= legible_clarity &&
             glm::distance(contact.craft->position, blip->position) < same_craft_m;
    });
  });
  blips.resize(std::min(blips.size(), most_blips));
  std::size_t pointers = 0;
  std::size_t distances = 0;
  for (const SceneEntity* blip : blips) {
    const Color color =
        faded(color_of(blip->look.color), std::clamp(2.5f * (1 - blip->age_s / blip_life_s), 0.0f, 1.0f));
    const auto at = find(blip->position);
    if (!at && pointers++ >= most_blips_in_full) continue;
    const auto mark = at ? at : point_towards(blip->position, color, 0.3f);
    if (!mark) continue;
    const vec2 centre = *mark;
    const float radius = (at ? 0.8f : 0.35f) * em_;
    for (const float quarter_deg : {0.0f, 90.0f, 180.0f, 270.0f}) {
      const float quarter = glm::radians(quarter_deg);
      canvas_.arc(centre, radius, quarter + 0.3f, quarter + 1.27f, faded(ink::plate, color.a), 4.2f);
      canvas_.arc(centre, radius, quarter + 0.33f, quarter + 1.24f, color, 2.2f);
    }
    canvas_.ring(centre, radius * (1 + 2.5f * blip->age_s), faded(color, 1 - blip->age_s / 0.8f), 1.5f);
    if (!at || color.a < 0.5f || distances++ >= most_blips_in_full) continue;
    const float distance_m = std::round(glm::distance(blip->position, frame_.scene().own.position) / 50) * 50;
    labels_.push_back({square(centre, em_),
                       (blip->look.color == sender_color ? "ping  " : "") + distance_text(distance_m),
                       {vec3(lightened(color)), 1}});
  }
}

// A label with no room is left out.
void Markers::write_labels() {
  std::vector<Rect> taken = taken_by_panels(canvas_, frame_.layout);
  taken.push_back(square(canvas_.size() / 2.0f, em_));
  for (const Label& label : labels_) taken.push_back(label.mark.inset(0.3f * em_));
  for (const Label& label : labels_) {
    if (label.text.empty()) continue;
    const vec2 extent(canvas_.width(label.text, type::tag), canvas_.line_height(type::tag));
    if (const auto area = take_room_beside(canvas_, label.mark, extent, taken))
      canvas_.text(area->from, anchor::top_left, label.color, label.text, type::tag);
  }
}

}  // namespace

void draw_silhouette(Canvas& canvas, const Camera& camera, const SceneEntity& craft, vec2 at, Color color) {
  constexpr std::array<std::array<vec3, 3>, 3> faces{{{{{0, 0, -1}, {-1, -0.12f, 0.65f}, {0, 0.1f, 0.35f}}},
                                                      {{{0, 0, -1}, {1, -0.12f, 0.65f}, {0, 0.1f, 0.35f}}},
                                                      {{{0, 0, -1}, {0, 0.45f, 0.7f}, {0, -0.1f, 0.4f}}}}};
  const glm::mat3 attitude = orientation(craft.yaw_deg, craft.pitch_deg, craft.roll_deg);
  std::array<std::array<vec2, 3>, 3> flat{};
  for (std::size_t face = 0; face < faces.size(); ++face) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const vec3 point = craft.position + attitude * faces[face][corner] * wing_tip_m;
      flat[face][corner] = camera.project(point, canvas.size()).value_or(at) - at;
    }
  }
  const float wing =
      camera.focal_length(canvas.size()) * wing_tip_m / glm::distance(craft.position, camera.position);
  for (auto& face : flat) {
    for (vec2& corner : face) corner = at + corner * (least_wing_em * canvas.em() / wing);
    canvas.path(face, faded(ink::plate, color.a), 3.2f, true);
  }
  for (const auto& face : flat) {
    canvas.polygon(face, color);
    canvas.path(face, lightened(color), 1, true);
  }
}

std::vector<Rect> taken_by_panels(const Canvas& canvas, const HudLayout& layout) {
  std::vector<Rect> taken{layout.dials, layout.tools, layout.map};
  for (const Canvas::Written& written : canvas.written())
    taken.push_back(written.area.inset(-0.3f * canvas.em()));
  return taken;
}

std::optional<Rect> take_room_beside(const Canvas& canvas, const Rect& mark, vec2 extent,
                                     std::vector<Rect>& taken) {
  for (const vec2 side : {anchor::top, anchor::bottom, anchor::right, anchor::left}) {
    const Rect area = Rect::placed(mark.at(side), 1.0f - side, extent);
    if (!canvas.screen().contains(area.from) || !canvas.screen().contains(area.to) ||
        std::ranges::any_of(taken, [&](const Rect& other) { return area.overlaps(other); }))
      continue;
    taken.push_back(area.inset({-0.4f * canvas.em(), 0}));
    return area;
  }
  return std::nullopt;
}

std::optional<vec2> on_screen(const Canvas& canvas, const Camera& camera, vec3 point) {
  const auto at = camera.project(point, canvas.size());
  return at && canvas.screen().contains(*at) ? at : std::nullopt;
}

float wing_on_screen(const Canvas& canvas, const Camera& camera, const SceneEntity& craft) {
  const float distance_m = std::max(glm::distance(craft.position, camera.position), 1.0f);
  return camera.focal_length(canvas.size()) * wing_tip_m * camera.magnification(distance_m) / distance_m;
}

std::vector<const SceneEntity*> blips_in(const Scene& scene) {
  std::vector<const SceneEntity*> blips;
  for (const SceneEntity& entity : scene.entities) {
    if (entity.look.kind == Kind::blip) blips.push_back(&entity);
  }
  std::ranges::sort(blips, {}, [&](const SceneEntity* blip) {
    return std::pair(glm::distance(blip->position, scene.own.position), tie_break(*blip));
  });
  return blips;
}

void draw_markers(Canvas& canvas, const SceneFrame& frame) {
  Markers markers(canvas, frame);
  for (const PlacedWaypoint& placed : frame.waypoints) {
    markers.add_waypoint(placed.position, faded(color_of(placed.waypoint->color), placed.clarity),
                         placed.waypoint->label, placed.entity != nullptr);
  }
  // From outside, a zone with a name is a place to go to, unless a waypoint already leads to its middle.
  const vec3 own = frame.scene().own.position;
  for (const Zone& zone : frame.objectives.zones) {
    const vec3 centre =
        zone.shape == Zone::Shape::circle ? vec3(zone.centre.x, own.y, zone.centre.z) : zone.centre;
    const float outside_m = glm::distance(centre, own) - zone.radius_m(frame.tick);
    const bool marked = std::ranges::any_of(frame.objectives.waypoints, [&](const Waypoint& waypoint) {
      return waypoint.tied_to.empty() && waypoint.position.x == zone.centre.x &&
             waypoint.position.z == zone.centre.z;
    });
    if (!zone.label.empty() && outside_m > 0 && !marked)
      markers.add_waypoint(own + glm::normalize(centre - own) * std::max(outside_m, 1.0f),
                           color_of(zone.color), zone.label, false);
  }
  markers.add_craft();
  markers.add_blips();
  markers.write_labels();
}

}  // namespace fogline
