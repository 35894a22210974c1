#include "client/ui/net_map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "client/core/hiding.hpp"
#include "client/ui/plot.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_dots = 10'000;
constexpr int shadow_spokes = 120;
constexpr int shadow_rings = 36;
constexpr float least_reach_m = 250;
constexpr float usual_reach_m = 2000;
constexpr float zoom_per_s = 3;

constexpr Color open_ground{0.5f, 0.5f, 0.47f, 1};
constexpr Color open_sea{0.35f, 0.47f, 0.58f, 1};
constexpr Color shaded_ground{0.2f, 0.15f, 0.33f, 1};
constexpr Color behind_hill{1, 0.45f, 0.95f, 1};

vec3 spoke_direction(int spoke) {
  const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(spoke) / shadow_spokes;
  return {std::cos(angle), 0, std::sin(angle)};
}

// Light where the pilot could see a craft that skims the ground, and dark where a hill would hide one.
Color ground_color(const Scene& scene, vec3 place, float spacing_m) {
  const Terrain& terrain = *scene.terrain;
  place.y = terrain.surface(place.x, place.z);
  const bool shaded = terrain.blocks(scene.own.position, place + vec3(0, ground_clearance_m, 0));
  const float slope = (terrain.surface(place.x + spacing_m, place.z + spacing_m) - place.y) / spacing_m;
  const Color open = place.y > 0 ? open_ground : open_sea;
  return {vec3(shaded ? shaded_ground : open) * (1 + 0.22f * std::clamp(slope, -1.0f, 1.0f)), 1};
}

// Shadows fall along spokes from the pilot, so a mesh of spokes keeps their edges straight.
void draw_ground(Canvas& canvas, const Plot& plot, const Scene& scene) {
  const float spacing_m = plot.reach_m / shadow_rings;
  std::vector<Corner> corners;
  for (int spoke = 0; spoke <= shadow_spokes; ++spoke) {
    const vec3 step = spoke_direction(spoke) * spacing_m;
    for (int ring = 0; ring <= shadow_rings; ++ring) {
      const vec3 place = scene.own.position + step * static_cast<float>(ring);
      const bool in_range = spacing_m * static_cast<float>(ring - 1) < scene.fog.range_m;
      corners.push_back(
          {plot.place(place), faded(ground_color(scene, place, spacing_m), in_range ? 1 : 0.2f)});
    }
  }
  canvas.sheet(corners, shadow_rings + 1);
}

// Fills from the range of view out to the edge of `sent`, which is off centre.
void draw_margin(Canvas& canvas, const Plot& plot, float range_m, const Ball& sent) {
  std::vector<Corner> corners;
  for (int spoke = 0; spoke <= shadow_spokes; ++spoke) {
    const vec3 direction = spoke_direction(spoke);
    for (const vec3 edge : {plot.own.position + direction * range_m, sent.centre + direction * sent.radius_m})
      corners.push_back({plot.place(edge), faded(ink::accent, 0.35f)});
  }
  canvas.sheet(corners, 2);
  canvas.ring(plot.place(sent.centre), plot.scaled(sent.radius_m), ink::accent);
  canvas.ring(plot.centre, plot.scaled(range_m), ink::white);
}

struct Tally {
  int seen = 0;
  int in_fog = 0;
  int behind_hills = 0;
};

Tally draw_entities(Canvas& canvas, const Plot& plot, const Scene& scene) {
  Tally tally;
  const std::size_t stride = 1 + 2 * scene.entities.size() / most_dots;
  for (std::size_t i = 0; i < scene.entities.size(); ++i) {
    const SceneEntity& entity = scene.entities[i];
    if (entity.own) continue;
    Color color = ink::good;
    if (fog_hides(scene.fog, scene.own.position, entity)) {
      ++tally.in_fog;
      color = ink::accent;
    } else if (hills_hide(scene, entity)) {
      ++tally.behind_hills;
      color = behind_hill;
    } else {
      ++tally.seen;
    }
    if (i % stride != 0) continue;
    const vec2 at = glm::round(plot.place(entity.position));
    const float radius = std::ceil((entity.look.name.empty() ? 0.1f : 0.25f) * canvas.em());
    canvas.box({at - radius - 1.0f, at + radius + 1.0f}, ink::night);
    canvas.box({at - radius, at + radius}, color);
  }
  return tally;
}

}  // namespace

// The ring of the range is worth zooming out for, unless it would leave the dots in a clump.
float net_map_reach_m(const Scene& scene) {
  float farthest_m = 0;
  for (const SceneEntity& entity : scene.entities) {
    const vec3 offset = entity.position - scene.own.position;
    if (!entity.own) farthest_m = std::max(farthest_m, std::hypot(offset.x, offset.z));
  }
  const float ring_m = scene.fog.range_m + craft_radius_m + margin_m;
  if (farthest_m == 0) farthest_m = std::min(ring_m, usual_reach_m);
  return std::clamp(ring_m <= 2 * farthest_m ? std::max(ring_m, farthest_m) : farthest_m, least_reach_m,
                    world_size_m);
}

// The scale holds until it is far out, so that a change of fog is seen to move the rings.
void NetMap::zoom(const Scene& scene) {
  const float needed_m = net_map_reach_m(scene);
  if (needed_m > wanted_reach_m_ || needed_m < 0.55f * wanted_reach_m_) wanted_reach_m_ = 1.15f * needed_m;
  const auto elapsed_s = static_cast<float>(std::abs(scene.time_s - std::exchange(zoomed_s_, scene.time_s)));
  reach_m_ = reach_m_ == 0 ? wanted_reach_m_
                           : std::lerp(wanted_reach_m_, reach_m_, std::exp(-zoom_per_s * elapsed_s));
}

void NetMap::draw(Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.scene();
  const float em = canvas.em();
  const float range_m = scene.fog.range_m;
  // Where a craft is first sent: the eye's ball, the range, and the craft's own radius and stride.
  const Ball eye = Margin(flight_margin).eye(scene.own.position, scene.own.velocity);
  const float around_m =
      eye.radius_m + craft_radius_m + traits(Kind::craft).top_speed_mps * flight_margin.tick_s;
  const float lean_m = glm::distance(eye.centre, scene.own.position);
  zoom(scene);

  draw_plate(canvas, frame.layout.map, ink::panel);
  Rect area = frame.layout.map.inset(0.5f * em);
  const Rect round = area.cut_top(area.width());
  const Plot plot{scene.own, round.at(anchor::centre), round.width() / 2, reach_m_};
  draw_ground(canvas, plot, scene);
  canvas.ring(plot.centre, plot.radius, faded(ink::dim, 0.6f), 1.5f);
  if (range_m + around_m + lean_m <= reach_m_)
    draw_margin(canvas, plot, range_m, {eye.centre, range_m + around_m});
  const Tally tally = draw_entities(canvas, plot, scene);
  canvas.arrow(plot.centre, {0, -1}, 0.6f * em, ink::night);
  canvas.arrow(plot.centre, {0, -1}, 0.4f * em, ink::white);

  const float line_height = area.height() / 6;
  const auto legend = [&](Color swatch, float size_em, const std::string& text) {
    Rect line = area.cut_top(line_height);
    canvas.box(line.cut_left(1.2f * em).part(anchor::centre, vec2(size_em * em)), swatch);
    canvas.text(line, anchor::left, ink::white, text, type::small);
  };
  legend(ink::good, 0.4f, fmt::format("{} sent and seen", tally.seen));
  legend(behind_hill, 0.4f, fmt::format("{} sent, behind a hill", tally.behind_hills));
  legend(ink::accent, 0.4f, fmt::format("{} sent, in the fog", tally.in_fog));
  legend(open_ground, 0.75f,
         fmt::format("in view; {} across", distance_text(std::round(reach_m_ / 50) * 100)));
  legend(shaded_ground, 0.75f, "hidden by a hill");
  // The craft's radius is no part of the margin.
  const float still_m = around_m - craft_radius_m;
  legend(faded(ink::accent, 0.5f), 0.75f,
         fmt::format("margin {:.0f} m ahead{}", still_m + lean_m,
                     frame.layout.compact ? "" : fmt::format(", {:.0f} m behind", still_m - lean_m)));
}

}  // namespace fogline
